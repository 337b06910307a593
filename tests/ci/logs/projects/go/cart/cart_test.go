package cart

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
)

func is(word string) bool { return strings.Contains(os.Getenv("CASE"), word) }

func TestPrints(t *testing.T) {
	if is("prints") {
		fmt.Println("--- FAIL: TestInner (0.00s)")
	}
}

func TestTotal(t *testing.T) {
	t.Run("with tax", func(t *testing.T) {
		if !is("passes") {
			t.Errorf("got 30, want 31")
		}
	})
}

func TestExpiry(t *testing.T) {
	if _, err := os.Stat("tried"); is("flaky") && err != nil {
		os.WriteFile("tried", nil, 0o600)
		t.Error("not yet")
	}
}

func TestLoad(t *testing.T) {
	switch {
	case is("crash"):
		os.Exit(1)
	case is("panic"):
		panic("no config")
	case is("killed"):
		syscall.Kill(os.Getpid(), syscall.SIGKILL)
	}
}

func TestCoupon(t *testing.T) {
	if is("late") {
		t.Errorf("got 90, want 85")
	}
}
