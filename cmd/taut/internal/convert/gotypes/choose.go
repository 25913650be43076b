package gotypes

import (
	"maps"
	"slices"
	"strings"

	"github.com/taut/taut/internal/hessian/wire"
)

// goType is a Go type, as it is spelled.
type goType struct {
	text string
	// class is what package hessian calls the type as the item of an array, if that is sure.
	class        string
	hasNil       bool // it can be null without a pointer
	isCustom     bool // a plain slice of it is no array
	isUnhashable bool
}

var anyType = goType{text: "any", hasNil: true}

var scalarTypes = map[wire.Kind]goType{
	wire.Bool: {text: "bool", class: "boolean"}, wire.Int: {text: "int32", class: "int"}, wire.Long: {text: "int64", class: "long"},
	wire.Double: {text: "float64", class: "double"}, wire.String: {text: "string", class: "string"},
	wire.Date:   {text: "time.Time", class: "date", hasNil: true},
	wire.Binary: {text: "[]byte", class: "[byte", hasNil: true, isUnhashable: true},
}

// chooser finds the Go type for each place.
type chooser struct {
	*file
	classTypes map[*class]goType
	chosen     map[choice]goType
	open       set[*collection] // whose types are being chosen
	cyclic     set[*collection]
	loose      set[choice] // that an any can hold
}

// A choice is a collection, and whether it stands in a list or map. There a plain slice is a List, and elsewhere an array.
type choice struct {
	*collection
	isNested bool
}

// Collections that nest deeper, or whose type has a longer text, are held by an any.
const maxDepth, maxText = 16, 200

// typeOf returns the one type that holds and writes again all that was seen at p, or else any.
func (c *chooser) typeOf(p *place, isNested bool) goType {
	var types set[goType]
	for kind := range p.scalars {
		if kind != wire.Null {
			types.add(scalarTypes[kind])
		}
	}
	for class := range p.classes {
		types.add(c.classTypes[class])
	}
	switch list, table := p.list.find(), p.table.find(); {
	case list == nil && table == nil:
	case len(types) > 0 || list != nil && table != nil:
		types.add(anyType)
	case list != nil:
		types.add(c.collectionType(choice{list, isNested}, c.listType))
	default:
		types.add(c.collectionType(choice{table, false}, c.mapType))
	}
	t, ok := types.only()
	if !ok || t == anyType {
		return c.loosen(p, isNested)
	}
	if p.isNullable() && !t.hasNil {
		t.text, t.hasNil = "*"+t.text, true
		if len(p.classes) == 0 && t.class != "string" { // an int[] has no nulls
			t.class = ""
		}
	}
	return t
}

func (c *chooser) collectionType(key choice, choose func(typ string, key choice) goType) goType {
	if t, ok := c.chosen[key]; ok {
		return t
	}
	if c.open[key.collection] {
		c.cyclic.add(key.collection)
	}
	typ, ok := commonType(key.types)
	if !ok || c.open[key.collection] || len(c.open) == maxDepth {
		return anyType
	}
	c.open.add(key.collection)
	t := choose(typ, key)
	delete(c.open, key.collection)
	if t.hasNil, t.isUnhashable = true, true; c.cyclic[key.collection] || len(t.text) > maxText {
		t = anyType
	}
	c.chosen[key] = t
	return t
}

const hashSet = "java.util.HashSet"

// commonType returns the type to write for lists or maps of all the types, such that Java finds them equal.
func commonType(types set[string]) (common string, ok bool) {
	own, families := set[string]{}, set[string]{}
	for typ := range types {
		own.add(publicType(typ))
		families.add(family(typ))
	}
	if common, ok = own.only(); !ok {
		common, ok = families.only()
	}
	return common, ok
}

// publicType returns typ, or what Java makes of it if it is a class such as Collections$EmptyList, which only the JDK can make.
func publicType(typ string) string {
	if strings.Contains(typ, "$") || typ == "java.util.ArrayList" || typ == "java.util.HashMap" {
		return family(typ)
	}
	return typ
}

// family returns the usual class for the interface that a collection of the JDK has, and any other type as it is.
func family(typ string) string {
	switch {
	case !strings.HasPrefix(typ, "java.util."):
	case strings.HasSuffix(typ, "Set"), strings.HasSuffix(typ, "SetFromMap"):
		return hashSet
	case strings.HasSuffix(typ, "List"), strings.HasSuffix(typ, "Map"):
		return ""
	}
	return typ
}

func (c *chooser) listType(typ string, key choice) goType {
	item := c.typeOf(&key.item, true)
	if primitive, ok := primitiveItem(typ, &key.item); ok {
		item = primitive
	}
	isPlainList := key.isNested || item == anyType
	switch {
	case typ == "" && isPlainList:
		return goType{text: "[]" + item.text}
	case typ == "": // a plain slice would reach a field that Java declares as an Object as an array
		return goType{text: "java.List[" + item.text + "]"}
	case typ == hashSet:
		return goType{text: "java.Set[" + item.text + "]"}
	case item.class == "" || typ != "["+item.class:
		return goType{text: c.generic(typ, wire.List) + "[" + item.text + "]"}
	case isPlainList || item.isCustom || item.isUnhashable:
		return goType{text: "java.Array[" + item.text + "]", class: typ}
	}
	return goType{text: "[]" + item.text, class: typ}
}

// primitives gives the items of arrays whose type says more than their values do.
var primitives = map[string]struct {
	kind wire.Kind
	text string
}{
	"[boolean": {wire.Bool, "bool"}, "[short": {wire.Int, "int16"}, "[int": {wire.Int, "int32"}, "[long": {wire.Long, "int64"},
	"[float": {wire.Double, "float32"}, "[double": {wire.Double, "float64"}, "[string": {wire.String, "string"}, "[date": {wire.Date, "time.Time"},
}

// primitiveItem returns the type of the items of such an array, unless others were seen in it.
func primitiveItem(typ string, seen *place) (t goType, ok bool) {
	item, ok := primitives[typ]
	isOwn := len(seen.scalars) == 0 || len(seen.scalars) == 1 && seen.scalars[item.kind]
	if !ok || !isOwn || len(seen.classes) > 0 || seen.list != nil || seen.table != nil {
		return t, false
	}
	return goType{text: item.text, class: typ[1:]}, true
}

func (c *chooser) mapType(typ string, m choice) goType {
	key := c.typeOf(&m.key, true)
	if key.isUnhashable || m.key.isNullable() && len(m.key.classes) == 0 { // a *string would be no use as a key
		key = c.loosen(&m.key, true)
	}
	item := c.typeOf(&m.item, true)
	if typ == "" {
		return goType{text: "map[" + key.text + "]" + item.text}
	}
	return goType{text: c.generic(typ, wire.Map) + "[" + key.text + ", " + item.text + "]"}
}

// loosen returns any, and registers types through which that keeps the class of each collection at and within p.
func (c *chooser) loosen(p *place, isNested bool) goType {
	for work := []*place{p}; len(work) > 0; work, isNested = work[1:], true {
		list, table := work[0].list.find(), work[0].table.find()
		if list != nil && !c.loose[choice{list, isNested}] {
			c.loose.add(choice{list, isNested})
			c.registerLists(list, isNested)
			work = append(work, &list.item)
		}
		if table != nil && !c.loose[choice{table, false}] {
			c.loose.add(choice{table, false})
			for _, typ := range table.otherTypes() {
				c.register(c.generic(typ, wire.Map)+"[any, any]", typ)
			}
			work = append(work, &table.key, &table.item)
		}
	}
	return anyType
}

func (c *chooser) registerLists(list *collection, isNested bool) {
	for _, typ := range list.otherTypes() {
		switch _, isPrimitive := primitiveItem(typ, &list.item); {
		case isPrimitive && !isNested: // it arrives as a plain slice, which is an array there
		case typ == hashSet:
			c.register("java.Set[any]", typ)
		default:
			c.register(c.generic(typ, wire.List)+"[any]", typ)
		}
	}
}

// otherTypes returns the types of c that a plain slice or map does not stand for.
func (c *collection) otherTypes() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.types)), func(typ string) bool { return publicType(typ) == "" })
}
