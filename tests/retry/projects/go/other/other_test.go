package other

import "testing"

func TestTotalAgain(t *testing.T) {}
