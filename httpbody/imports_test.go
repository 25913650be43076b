package httpbody_test

import (
	"os/exec"
	"regexp"
	"testing"
)

func TestLinksOnlyTheCodecsThatAreNamed(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	for pkg, unwanted := range map[string]string{".": "proto|hessian", "./protobody": "hessian", "./hessianbody": "proto"} {
		deps, err := exec.Command("go", "list", "-deps", pkg).Output()
		must(t, err)
		if found := regexp.MustCompile(`.*/(` + unwanted + `).*`).Find(deps); found != nil {
			t.Errorf("%s links %s", pkg, found)
		}
	}
}
