//go:build !purego

package simd

import (
	"os"
	"regexp"
	"strconv"
	"testing"
)

func TestWhichProcessorsHaveSlowPDEP(t *testing.T) {
	for name, c := range map[string]struct {
		processor
		slow bool
	}{
		"Excavator":       {processor{"Auth", 0x660F01}, true},
		"Zen 2":           {processor{"Auth", 0x830F10}, true},
		"Hygon Dhyana":    {processor{"Hygo", 0x900F01}, true},
		"Zen 3":           {processor{"Auth", 0xA00F11}, false},
		"Zen 5":           {processor{"Auth", 0xB00F21}, false},
		"Haswell":         {processor{"Genu", 0x306C3}, false},
		"Sapphire Rapids": {processor{"Genu", 0x806F8}, false},
	} {
		if got := c.hasSlowPDEP(); got != c.slow {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestProcessorIsTheOneThatLinuxSees(t *testing.T) {
	info, _ := os.ReadFile("/proc/cpuinfo")
	match := regexp.MustCompile(`vendor_id\s*: (.{4}).*\ncpu family\s*: (\d+)`).FindSubmatch(info)
	if match == nil {
		t.Skip("the system does not say")
	}
	if got := thisProcessor(); got.vendor != string(match[1]) || strconv.Itoa(int(got.family())) != string(match[2]) {
		t.Errorf("got %q of family %d, want %q of family %s", got.vendor, got.family(), match[1], match[2])
	}
}
