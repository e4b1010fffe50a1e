package engine_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/engine/internal/testgen"
	"ledger/internal/ir"
	"ledger/internal/num"
)

// A constructList says which constructs some catalogs use. A construct is a type of package ir, one of its fields, or
// a value of an enumeration.
type constructList struct {
	used map[string]bool
	seen map[any]bool
	// afterVisit, if set, is called for each value that can be changed, after the values inside it.
	afterVisit func(place reflect.Value, field string)
}

// newConstructList reads the constructs from the source of package ir, so that a new one cannot be forgotten.
func newConstructList(t *testing.T) *constructList {
	c := &constructList{used: map[string]bool{}, seen: map[any]bool{}}
	for _, name := range []string{"catalog", "effect", "expr", "stmt"} {
		file, err := parser.ParseFile(token.NewFileSet(), "../internal/ir/"+name+".go", nil, 0)
		require.NoError(t, err)
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.TypeSpec:
				if _, is := node.Type.(*ast.StructType); is && node.Name.IsExported() && node.Name.Name != "Handle" {
					c.used[node.Name.Name] = false
				}
			case *ast.GenDecl:
				if node.Tok != token.CONST {
					break
				}
				if kind, is := node.Specs[0].(*ast.ValueSpec).Type.(*ast.Ident); is && !strings.HasSuffix(kind.Name, "ID") {
					for value := range node.Specs {
						c.used[fmt.Sprint(kind.Name, " ", value)] = false
					}
				}
			}
			return true
		})
	}
	require.Greater(t, len(c.used), 100)
	return c
}

func (c *constructList) visit(v reflect.Value, field string) {
	switch v.Kind() {
	case reflect.Uint8:
		c.used[fmt.Sprint(v.Type().Name(), " ", v.Uint())] = true
	case reflect.Interface:
		c.visit(v.Elem(), field)
	case reflect.Pointer:
		// Values of no size share an address.
		if !v.IsNil() && !c.seen[v.Interface()] {
			c.seen[v.Interface()] = v.Type().Elem().Size() > 0
			c.visit(v.Elem(), field)
		}
	case reflect.Slice:
		for i := range v.Len() {
			c.visit(v.Index(i), field)
		}
	case reflect.Struct:
		c.used[v.Type().Name()] = true
		for i := range v.NumField() {
			if each, value := v.Type().Field(i), v.Field(i); each.IsExported() {
				name := v.Type().Name() + "." + each.Name
				c.used[name] = c.used[name] || each.Anonymous || isSet(value)
				c.visit(value, name)
			}
		}
	}
	if c.afterVisit != nil && v.CanSet() {
		c.afterVisit(v, field)
	}
}

func isSet(v reflect.Value) bool {
	switch {
	case v.CanInt():
		return v.Int() != ir.None
	case v.Kind() == reflect.Slice:
		return v.Len() > 0
	}
	return v.CanUint() || !v.IsZero()
}

func missing(used map[string]bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(used)), func(name string) bool { return used[name] })
}

var newGaps = flag.Bool("new-gaps", false, "rewrite the lists of constructs that the golden fights and the generator leave out")

// requireKnownGaps compares the constructs that some catalogs leave out with a list in testdata/gaps. So a new
// construct is either used, or shows in review as one that only its own tests cover.
func requireKnownGaps(t *testing.T, c *constructList, list string) {
	path, gaps := "testdata/gaps/"+list+".txt", strings.Join(missing(c.used), "\n")+"\n"
	if *newGaps {
		require.NoError(t, os.WriteFile(path, []byte(gaps), 0o644))
	}
	require.Equal(t, fileText(t, path), gaps, "use the construct, or run this test with -new-gaps")
}

func TestGoldenFightsLeaveOutOnlyKnownConstructs(t *testing.T) {
	c := newConstructList(t)
	c.visit(reflect.ValueOf(ir.Open(mustLoad(t, arenaText(t)))), "")
	requireKnownGaps(t, c, "golden_fights")
}

func TestGeneratedCatalogsLeaveOutOnlyKnownConstructs(t *testing.T) {
	c := newConstructList(t)
	for seed := range uint64(100) {
		c.visit(reflect.ValueOf(ir.Open(mustLoad(t, testgen.Catalog(seed, seed%3 == 0)))), "")
	}
	requireKnownGaps(t, c, "generator")
}

// probes records which kinds of statement and expression have run. A division by zero is inserted before each one.
// Its fault changes nothing, and carries the construct's name in place of a file name.
type probes map[string]bool

func (p probes) probe(of any) ir.Expr {
	name := fmt.Sprintf("%T", of)
	for _, field := range []string{"Op", "Role"} {
		if v := reflect.ValueOf(of).Elem().FieldByName(field); v.IsValid() {
			name += fmt.Sprint(" ", v.Uint())
		}
	}
	p[name] = false
	zero := &ir.Literal{}
	fault := &ir.Binary{Pos: ir.Pos{File: name}, Op: ir.Over, X: &ir.Literal{Value: num.One}, Y: zero}
	return &ir.Compare{Op: ir.Equal, X: fault, Y: zero}
}

func (p probes) insert(place reflect.Value, field string) {
	switch at := place.Addr().Interface().(type) {
	case *ir.Expr:
		// A scale by a quotient multiplies first, and must still look like one.
		if e := *at; e != nil && field != "Scale.Value" {
			*at = &ir.Choice{Typed: ir.Typed{T: e.Type()}, Cond: p.probe(e), Then: e, Else: e}
		}
	case *[]ir.Stmt:
		var probed []ir.Stmt
		for _, s := range *at {
			probed = append(probed, &ir.If{Branches: []ir.Branch{{Cond: p.probe(s)}}}, s)
		}
		*at = probed
	}
}

// A value that faults is never cached, so this also shows that the golden hashes do not depend on the caches.
func TestGoldenFightsRunEveryStatementAndExpression(t *testing.T) {
	catalog, ran, c := mustLoad(t, arenaText(t)), probes{}, newConstructList(t)
	c.afterVisit = ran.insert
	c.visit(reflect.ValueOf(ir.Open(catalog)), "")
	require.Greater(t, len(ran), 80)

	seed := testgen.FightSeeds[0]
	h, rng := testgen.NewHost(catalog, seed), testgen.NewRNG(uint64(seed))
	for until := int64(testgen.FightTicks / 10); until <= testgen.FightTicks && len(missing(ran)) > 0; until += testgen.FightTicks / 10 {
		testgen.Fight(h, rng, until, func() {
			for _, fault := range h.Faults() {
				ran[fault.File] = true
			}
		})
		require.Contains(t, fileText(t, goldenHashes), fmt.Sprintf("%016x", h.Hash()))
	}
	assert.Empty(t, missing(ran))
}
