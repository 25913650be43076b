package jsonsuite

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
)

// compare returns an error unless got is exactly want. For text, the error
// shows the first difference.
func compare(got, want any) error {
	wantText, isText := want.([]byte)
	if !isText {
		if !reflect.DeepEqual(got, want) {
			return errors.New("a different value")
		}
		return nil
	}
	gotText, _ := got.([]byte)
	if bytes.Equal(gotText, wantText) {
		return nil
	}
	at := 0
	for at < min(len(gotText), len(wantText)) && gotText[at] == wantText[at] {
		at++
	}
	return fmt.Errorf("%#q for %#q at byte %d", around(gotText, at), around(wantText, at), at)
}

// compareValues is compare for two texts that need only hold the same value.
func compareValues(got, want []byte) error {
	var gotValue, wantValue any
	if err := errors.Join(json.Unmarshal(got, &gotValue), json.Unmarshal(want, &wantValue)); err != nil {
		return err
	}
	return compare(gotValue, wantValue)
}

func around(text []byte, at int) []byte {
	return bytes.ToValidUTF8(text[max(0, at-12):min(len(text), at+12)], nil)
}
