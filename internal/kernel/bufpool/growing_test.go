package bufpool

import "testing"

// grow returns the buffer that g moves to.
func grow(g *Growing, size int) (buffer []byte) {
	g.Grow(size, func(b []byte) { buffer = b })
	return buffer
}

func TestGrowingKeepsOnlyASmallBuffer(t *testing.T) {
	var g Growing
	g.Reset()
	small := grow(&g, MaxHeld)
	if g.IsLarge() {
		t.Errorf("%d bytes count as large", len(small))
	}
	for _, size := range []int{MaxHeld + 1, 1 << 20} {
		if large := grow(&g, size); len(large) < size || !g.IsLarge() {
			t.Errorf("asked for %d bytes, and has %d", size, len(large))
		}
	}
	if kept := g.Reset(); &kept[0] != &small[0] || g.IsLarge() {
		t.Errorf("Reset leaves another buffer, of %d bytes", len(kept))
	}
	if kept := g.Trim(); len(kept) != MinSize {
		t.Errorf("Trim leaves %d bytes", len(kept))
	}
}

func TestGrowingUsesItsGuessOnce(t *testing.T) {
	var g Growing
	g.Reset()
	grow(&g, MaxHeld+1)
	g.Needed(1 << 20)
	for _, want := range []int{1 << 20, 2 * MaxHeld} {
		g.Reset()
		if got := len(grow(&g, MaxHeld+1)); got != want {
			t.Errorf("grew to %d bytes, want %d", got, want)
		}
	}
}
