package hessiansuite

import (
	"os/exec"
	"testing"
	"time"
)

func TestJavaGivesTheRightResults(t *testing.T) {
	if _, err := exec.LookPath("mvn"); err != nil || testing.Short() {
		t.Skip("needs Maven, and no -short")
	}
	var java Java
	if err := java.Start("java"); err != nil {
		t.Fatal(err)
	}
	for _, op := range java.Suite().Operations {
		for _, row := range op.Rows {
			entries, err := row.Load()
			if err != nil {
				t.Errorf("%s/%s: %v", op.Name, row.Name, err)
				continue
			}
			for _, e := range entries {
				if err := e.Verify(); err != nil {
					t.Errorf("%s/%s, %s: %v", op.Name, row.Name, e.Contender, err)
				}
				if e.Remote != nil && !(e.Remote(time.Microsecond) > 0) {
					t.Errorf("%s/%s, %s: no time", op.Name, row.Name, e.Contender)
				}
			}
		}
	}
	if err := java.Close(); err != nil {
		t.Error(err)
	}
}
