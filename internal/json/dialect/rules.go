package dialect

// Rules names one way to read the tags of a struct.
type Rules uint8

// The rules.
const (
	V1         Rules = iota
	Experiment       // Go 1.26 with GOEXPERIMENT=jsonv2
	V2
)

// Current returns the rules of this program.
func Current() Rules {
	switch {
	case isExperiment:
		return Experiment
	case v2:
		return V2
	}
	return V1
}
