package db

import (
	"os"
	"testing"
)

func TestMain(m *testing.M) {
	if os.Getenv("CASE") == "setup" {
		os.Exit(1)
	}
	os.Exit(m.Run())
}

func TestOpen(t *testing.T) {}
