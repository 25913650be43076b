package hessiansuite

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const javaHeap = "256M"

// jvm is the running Java program, which answers each line with a line.
type jvm struct {
	cmd      *exec.Cmd
	commands io.WriteCloser
	answers  *bufio.Reader
	err      error // the first failure; every later answer is empty
}

func startJVM(dir string) (*jvm, error) {
	classPath, err := buildJava(dir)
	if err != nil {
		return nil, err
	}
	// The serial collector takes the least CPU time. The machine's own messages
	// must stay out of the answers.
	cmd := exec.Command("java", "-XX:+UseSerialGC", "-Xms"+javaHeap, "-Xmx"+javaHeap, "-XX:+AlwaysPreTouch",
		"-Xlog:disable", "-XX:+DisplayVMOutputToStderr", "-cp", classPath, "taut.bench.Main")
	cmd.Stderr = os.Stderr
	commands, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &jvm{cmd: cmd, commands: commands, answers: bufio.NewReader(answers)}, nil
}

func buildJava(dir string) (classPath string, err error) {
	pom := filepath.Join(dir, "pom.xml")
	if _, err := os.Stat(pom); err != nil {
		return "", fmt.Errorf("the Java program is not here; run the benchmark from the bench folder: %w", err)
	}
	if log, err := exec.Command("mvn", "--batch-mode", "--quiet", "--file", pom, "compile").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the Java program, which needs Maven and JDK 17 or later: %w\n%s", err, log)
	}
	jars, err := os.ReadFile(filepath.Join(dir, "target", "classpath"))
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "target", "classes") + string(filepath.ListSeparator) + string(jars), nil
}

// ask sends a command and waits for its answer.
func (j *jvm) ask(words ...string) string {
	if j.err != nil {
		return ""
	}
	var answer string
	_, err := fmt.Fprintln(j.commands, strings.Join(words, " "))
	if err == nil {
		answer, err = j.answers.ReadString('\n')
	}
	if err != nil {
		j.err = fmt.Errorf("the Java program did not answer %q: %w", words[0], err)
		return ""
	}
	return strings.TrimSpace(answer)
}

// close ends the program's input, at which it exits.
func (j *jvm) close() error {
	return errors.Join(j.err, j.commands.Close(), j.cmd.Wait())
}
