package shop;

import org.junit.*;

@FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)
public class CartTest {
    private static boolean is(String word) {
        return System.getenv().getOrDefault("CASE", "").contains(word);
    }

    @Test
    public void aTotal() {
        Assert.assertEquals(31, 30);
    }

    @Test
    public void bLoad() throws Exception {
        Thread.sleep(500);
        if (is("crash")) System.exit(1);
    }

    @Test
    public void cCoupon() {
        if (is("late")) Assert.assertEquals(85, 90);
    }
}
