package source

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/kernel/model"
)

// Package is a type-checked package. Its Files need their comments.
type Package struct {
	Types *types.Package
	Files []*ast.File
	Fset  *token.FileSet
	// Others are its tests and the files of other builds. Generated code must not clash with their names.
	Others []*ast.File

	models   Models
	confined map[string]bool // by file name
}

// Error is a fault in the user's source.
type Error struct {
	Pos      token.Pos
	Position token.Position
	Message  string
}

func (e *Error) Error() string { return e.Position.String() + ": " + e.Message }

func (p *Package) errorf(pos token.Pos, format string, args ...any) error {
	return &Error{pos, p.Fset.Position(pos), fmt.Sprintf(format, args...)}
}

// Outline is all that a package's taut_gen.go should cover.
type Outline struct {
	pkg      *Package
	sections []*section
}

// section is the part of one format.
type section struct {
	*Backend
	marks   []Mark
	structs []*Struct
	byType  map[model.Type]*Struct
	// holds has the types that each visited type's values hold.
	holds map[model.Type][]model.Type
	// forgiven has those of them whose errors were passed over.
	forgiven map[model.Type]bool
}

// Outline finds the marked types and those that they reach. Its error joins an [Error] for each fault.
func (p *Package) Outline(backends []*Backend) (*Outline, error) {
	formats := make([]string, 0, len(backends))
	for _, b := range backends {
		formats = append(formats, b.Format.Name)
	}
	marks, err := p.marks(formats)
	o, errs := &Outline{pkg: p}, []error{err}
	for _, b := range backends {
		s := &section{Backend: b, byType: map[model.Type]*Struct{}, holds: map[model.Type][]model.Type{}, forgiven: map[model.Type]bool{}}
		for _, mark := range marks {
			if mark.Format == b.Format.Name {
				s.marks = append(s.marks, mark)
				errs = append(errs, p.reach(s, p.models.Of(mark.Type.Type()), route{path: mark.Type.Name(), pos: mark.Type.Pos()})...)
			}
		}
		s.finish()
		o.sections = append(o.sections, s)
	}
	return o, errors.Join(errs...)
}

// route is how a type was reached: by these fields, of which the last in the user's package is at pos.
type route struct {
	path     string
	pos      token.Pos
	forgiven bool // by a type on the way
}

func (p *Package) reach(s *section, t model.Type, at route) (errs []error) {
	if _, seen := s.holds[t]; seen && (at.forgiven || !s.forgiven[t]) {
		return nil
	}
	shape, err := s.Visit(t)
	if err != nil && at.forgiven {
		return nil
	} else if err != nil {
		return []error{p.errorf(at.pos, "%s: %v", at.path, err)}
	}
	s.holds[t], s.forgiven[t] = slices.Clone(shape.Elems), at.forgiven
	at.forgiven = at.forgiven || shape.Forgives
	if shape.WantsCode && s.byType[t] == nil && p.canName(TypeOf(t)) && p.canCover(TypeOf(t)) {
		s.add(t, p.identifierFor(TypeOf(t), at.path))
	}
	for _, elem := range shape.Elems {
		errs = append(errs, p.reach(s, elem, at)...)
	}
	for _, f := range shape.Fields {
		next := at
		next.path += "." + f.Name
		if declared := declarationOf(f); declared.Pkg() == p.Types {
			next.pos = declared.Pos()
		}
		s.holds[t] = append(s.holds[t], f.Type)
		errs = append(errs, p.reach(s, f.Type, next)...)
	}
	return errs
}

func (s *section) add(t model.Type, stem string) {
	name := unique(stem, func(name string) bool {
		return slices.ContainsFunc(s.structs, func(other *Struct) bool { return other.Name == name })
	})
	s.byType[t] = &Struct{Type: t, Name: name}
	s.structs = append(s.structs, s.byType[t])
}

// unique returns stem, with a number after it if it is taken.
func unique(stem string, taken func(string) bool) string {
	name := stem
	for n := 2; taken(name); n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	return name
}

func (s *section) finish() {
	slices.SortFunc(s.structs, func(a, b *Struct) int { return strings.Compare(a.Name, b.Name) })
	dialects := s.Format.Dialects
	if dialects == nil {
		dialects = []string{""}
	}
	for _, each := range s.structs {
		words := make([]string, 0, len(dialects))
		for _, dialect := range dialects {
			words = append(words, s.Format.Fingerprint(each.Type, dialect, func(t model.Type) string {
				if callee := s.byType[t]; callee != nil {
					return callee.Name
				}
				return ""
			}))
		}
		each.fingerprint = strings.Join(words, " ")
	}
}

// Stale is a marked type whose generated code is missing or would not be used.
type Stale struct {
	Mark
	// Changed names the structs, of it and those that it reaches, that have no current code.
	Changed []string
}

func (s Stale) String() string {
	text := fmt.Sprintf("the generated %s code of %s is stale or missing", s.Format, s.Type.Name())
	if len(s.Changed) > 1 || s.Changed[0] != s.Type.Name() {
		text += " (for " + strings.Join(s.Changed, ", ") + ")"
	}
	return text
}

// Stale compares the outline with the taut_gen.go among the package's files, if there is one.
func (o *Outline) Stale() (stale []Stale) {
	literals := map[string]bool{}
	for _, file := range o.pkg.Files {
		if filepath.Base(o.pkg.Fset.File(file.FileStart).Name()) == FileName {
			for node := range ast.Preorder(file) {
				if literal, ok := node.(*ast.BasicLit); ok {
					literals[literal.Value] = true
				}
			}
		}
	}
	for _, s := range o.sections {
		for _, mark := range s.marks {
			var changed []string
			for _, t := range s.reachedFrom(o.pkg.models.Of(mark.Type.Type())) {
				if each := s.byType[t]; each != nil && !literals[strconv.Quote(each.fingerprint)] {
					changed = append(changed, each.Name)
				}
			}
			if changed != nil {
				stale = append(stale, Stale{mark, changed})
			}
		}
	}
	return stale
}

func (s *section) reachedFrom(root model.Type) []model.Type {
	all, seen := []model.Type{root}, map[model.Type]bool{root: true}
	for i := 0; i < len(all); i++ {
		for _, t := range s.holds[all[i]] {
			if !seen[t] {
				all, seen[t] = append(all, t), true
			}
		}
	}
	return all
}
