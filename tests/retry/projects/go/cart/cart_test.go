package cart

import (
	"os"
	"strings"
	"testing"
)

func act(t *testing.T, name string) {
	file, _ := os.OpenFile(os.Getenv("RUNS"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	file.WriteString(name + "\n")
	file.Close()
	runs, _ := os.ReadFile(os.Getenv("RUNS"))
	plan := strings.Fields(os.Getenv(strings.ToUpper(name)))
	if len(plan) == 0 {
		return
	}
	switch plan[min(strings.Count(string(runs), name), len(plan))-1] {
	case "skip":
		t.Skip()
	case "other":
		t.Fatal("no such coupon")
	case "fail":
		t.Fatal("the total is late")
	}
}

func TestTotal(t *testing.T) {
	t.Run("a (b|c); $(touch injected)/[d]", func(t *testing.T) { act(t, "flaky") })
	t.Run("a", func(t *testing.T) { act(t, "steady") })
}

func TestTotalAgain(t *testing.T) { act(t, "second") }
