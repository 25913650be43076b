package gobuild

import (
	"slices"
	"strings"
)

// valueFlags are those of the go command that take a value, which may be the next argument.
var valueFlags = strings.Fields(`C p o exec asmflags buildmode compiler gccgoflags gcflags installsuffix ldflags mod modfile
	overlay pgo pkgdir tags toolexec covermode coverpkg debug-actiongraph debug-runtime-trace debug-trace
	bench benchtime blockprofile blockprofilerate count coverprofile cpu cpuprofile fuzz fuzzminimizetime fuzztime list
	memprofile memprofilerate mutexprofile mutexprofilefraction outputdir parallel run shuffle skip timeout trace vet`)

// switchFlags are its others. "go test" leaves a flag that is neither to the tests.
var switchFlags = strings.Fields(`a n v x race msan asan cover work buildvcs json linkshared modcacherw trimpath
	c artifacts benchmem failfast fullpath short`)

// ownFlags are those for which taut gives the go command a value of its own.
var ownFlags = []string{"C", "exec", "mod", "modfile", "overlay", "toolexec"}

// A commandLine is the arguments of go build, run, test or install.
type commandLine struct {
	verb     string
	flags    []string          // but for ownFlags
	values   map[string]string // of all flags, those of GOFLAGS included
	packages []string          // or the files of one
	rest     []string          // for the program
}

func parse(verb string, goflags, args []string) commandLine {
	c := commandLine{verb: verb, values: map[string]string{}}
	for _, flag := range goflags {
		name, value, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
		c.values[name] = value
	}
	for args = c.takeFlags(args); len(args) > 0 && !strings.HasPrefix(args[0], "-"); args = args[1:] {
		if verb == "run" && len(c.packages) > 0 && (!isFile(c.packages[0]) || !isFile(args[0])) {
			break
		}
		c.packages = append(c.packages, args[0])
	}
	if verb == "test" {
		args = c.takeLateFlags(args)
	}
	c.rest = append(c.rest, args...)
	return c
}

// takeLateFlags goes on after the packages, where "go test" finds its own flags even among those of the tests.
func (c *commandLine) takeLateFlags(args []string) []string {
	for args = c.takeFlags(args); len(args) > 0; args = c.takeFlags(args) {
		switch {
		case args[0] == "--" || args[0] == "-args" || args[0] == "--args":
			return args
		case !strings.HasPrefix(args[0], "-") && len(c.rest) == 0:
			return append([]string{"-args"}, args...) // or it would join the packages, once the flags are before those
		case !strings.HasPrefix(args[0], "-"):
			return args
		}
		words := 1
		if !strings.Contains(args[0], "=") && len(args) > 1 && !strings.HasPrefix(args[1], "-") {
			words = 2 // that may be its value
		}
		c.rest, args = append(c.rest, args[:words]...), args[words:]
	}
	return nil
}

// takeFlags returns what follows the go command's flags at the start of args.
func (c *commandLine) takeFlags(args []string) []string {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		if args[0] == "--" && c.verb != "test" {
			return args[1:]
		}
		name, value, hasValue := strings.Cut(strings.TrimLeft(args[0], "-"), "=")
		name = strings.TrimPrefix(name, "test.")
		words := 1
		if takesValue := slices.Contains(valueFlags, name); takesValue && !hasValue && len(args) > 1 {
			value, words = args[1], 2
		} else if !takesValue && !slices.Contains(switchFlags, name) && c.verb == "test" {
			return args
		}
		if c.values[name] = value; !slices.Contains(ownFlags, name) {
			c.flags = append(c.flags, args[:words]...)
		}
		args = args[words:]
	}
	return args
}

func isFile(arg string) bool { return strings.HasSuffix(arg, ".go") }

// listFlags returns those of the flags that decide which files and packages a program has.
func (c *commandLine) listFlags(more ...string) (flags []string) {
	for _, name := range append(more, "tags", "race", "msan", "asan") {
		if value, ok := c.values[name]; ok && value == "" && slices.Contains(switchFlags, name) {
			flags = append(flags, "-"+name)
		} else if ok {
			flags = append(flags, "-"+name+"="+value)
		}
	}
	if c.verb == "test" {
		flags = append(flags, "-test")
	}
	return flags
}

// words splits a list as the go command does GOFLAGS: at spaces, but not within a word that starts with a quote.
func words(text string) (list []string) {
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		end := " "
		if text[0] == '\'' || text[0] == '"' {
			end, text = text[:1], text[1:]
		}
		var word string
		word, text, _ = strings.Cut(text, end)
		list = append(list, word)
	}
	return list
}

// quoted is the inverse of words for one word.
func quoted(word string) string {
	if strings.Contains(word, "'") {
		return `"` + word + `"`
	}
	return "'" + word + "'"
}
