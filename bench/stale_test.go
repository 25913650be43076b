package main

import "testing"

func TestGeneratedCodeIsUsed(t *testing.T) {
	if err := checkGenerated(); err != nil {
		t.Error(err)
	}
}
