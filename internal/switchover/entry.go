package switchover

// `taut build` edits a reference so that each of its entry points first asks a hook. It adds
// one method, to one of the package's types, through which a program reaches the hooks and the
// original bodies. Nothing in taut refers to those by name, so it builds with or without them.

// edited is that method. hook points to a variable of the entry point's type, in which a
// receiver is the first parameter. Both results are nil for an unknown name.
type edited interface {
	TautEntry(name string) (hook, original any)
}

// IsEdited reports whether carrier is of a package that has been edited.
func IsEdited(carrier any) bool {
	_, ok := carrier.(edited)
	return ok
}

func entry(carrier any, name string) (hook, original any) {
	if hook, original = carrier.(edited).TautEntry(name); hook == nil {
		panic("taut: the command that built this program is older than its libraries, and has no hook for " + name)
	}
	return hook, original
}

// Original returns the body that the entry point f, of that name, had before any edit.
func Original[F any](carrier any, name string, f F) F {
	if !IsEdited(carrier) {
		return f
	}
	_, original := entry(carrier, name)
	return original.(F)
}

// Hook makes f serve the entry point of that name, if its package has been edited. Call it during initialization.
func Hook[F any](carrier any, name string, f F) {
	if IsEdited(carrier) {
		// An earlier init may have started a goroutine. This store is what its next call
		// loads first, so it sees all of taut as initialized.
		on.Store(on.Load())
		hook, _ := entry(carrier, name)
		*hook.(*F) = f
	}
}
