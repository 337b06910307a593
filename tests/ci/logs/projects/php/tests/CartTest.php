<?php

namespace Shop;

final class CartTest extends \PHPUnit\Framework\TestCase
{
    public function testTotal(): void
    {
        $this->assertSame(31, 30);
    }

    public function testLoad(): void
    {
        getenv('CASE') === 'crash' ? exit(1) : $this->assertTrue(true);
    }

    public function testCoupon(): void
    {
        getenv('CASE') === 'late' ? throw new \RuntimeException('no coupon') : $this->assertTrue(true);
    }
}
