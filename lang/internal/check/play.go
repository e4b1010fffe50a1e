package check

import (
	"maps"
	"math"
	"slices"
	"strings"

	"ledger/internal/ir"
	"ledger/internal/num"
	"ledger/lang/internal/diag"
	"ledger/lang/internal/syntax"
)

// Plays is the outcome of checking a play file.
type Plays struct {
	IR          *ir.Plays         // nil if it or a catalog has an error
	Catalogs    []*Catalog        // the one that the plays start on, and then those that they reload
	Diagnostics []diag.Diagnostic // its own and its catalogs', except the warnings that the plays make untrue
	Index       Index             // of the play file alone
}

// playCatalogs holds the catalogs of a play file, each checked once. The plays add to a copy of what is known of each.
type playCatalogs struct {
	load       func([]Root) *Catalog
	catalogs   []*Catalog
	infos      []*catalogInfo
	byPaths    map[string]*catalogInfo
	suppressed map[string]bool
}

func (s *playCatalogs) catalogInfo(roots []Root) *catalogInfo {
	var paths []string
	for _, root := range roots {
		paths = append(paths, root.Path)
	}
	key := strings.Join(paths, "\n")
	if s.byPaths[key] == nil {
		catalog := s.load(roots)
		w := catalog.catalogInfo.fork()
		if len(s.suppressed) > 0 {
			w.suppressed = maps.Clone(w.suppressed)
			maps.Copy(w.suppressed, s.suppressed)
		}
		s.catalogs, s.infos, s.byPaths[key] = append(s.catalogs, catalog), append(s.infos, w), w
	}
	return s.byPaths[key]
}

// LoadPlays checks a play file. It calls load once for each catalog that the file names, the starting catalog first.
func LoadPlays(file *syntax.File, load func([]Root) *Catalog, opts Options) *Plays {
	c := newChecker(opts)
	addParseErrors(&c.list, file)
	c.catalogInfo = newCatalogInfo(0)
	c.suppressBrokenNames(file)
	c.playCatalogs = &playCatalogs{load: load, byPaths: map[string]*catalogInfo{}, suppressed: c.suppressed}
	out := &ir.Plays{File: file.Source.Path}
	if roots, ok := c.catalogLines(file); ok {
		c.catalogInfo = c.playCatalogs.catalogInfo(roots)
		out.Catalog = c.out
		out.Plays = c.plays(file)
	}
	result := &Plays{Catalogs: c.playCatalogs.catalogs, Diagnostics: c.list.Sorted()}
	for _, catalog := range result.Catalogs {
		result.Diagnostics = append(result.Diagnostics, catalog.immediate...)
	}
	if !diag.HasErrors(result.Diagnostics) {
		result.IR = out
		for _, w := range c.playCatalogs.infos {
			result.Diagnostics = append(result.Diagnostics, w.remainingWarnings()...)
		}
	}
	result.Diagnostics = diag.Sort(result.Diagnostics)
	if c.index != nil {
		result.Index = c.index.Index
	}
	return result
}

// catalogLines returns the files of the catalog that the plays start on. It returns false if they are not known.
func (c *checker) catalogLines(file *syntax.File) ([]Root, bool) {
	var roots []Root
	for _, decl := range file.Decls {
		if use, ok := decl.(*syntax.Use); ok {
			if use.Broken {
				return nil, false
			}
			roots = append(roots, rootsOf(use)...)
		}
	}
	if len(roots) == 0 && c.list.Errors() == 0 {
		c.list.Errorf(firstLine(file), CodeMissing, "a play file names its rules in a line such as `catalog rules.ledger`")
	}
	return roots, len(roots) > 0
}

// firstLine is where to report what a file lacks.
func firstLine(file *syntax.File) Span {
	if len(file.Decls) == 0 {
		return file.Source.Line(1)
	}
	return file.Decls[0].Where()
}

// plays checks the setup once, and then each play where the setup left off.
func (c *checker) plays(file *syntax.File) []*ir.Play {
	c.allow("a play", mayRead|mayReadUntracked|mayDraw|isStep)
	c.openFrame()
	c.frame.owner = "play"
	var setup []ir.Stmt
	var plays []*ir.Play
	setupSteps := 0
	for _, decl := range file.Decls {
		if s, ok := decl.(*syntax.Play); ok && s.Title == nil {
			setup, setupSteps = append(setup, c.stmts(s.Body)...), setupSteps+countLines(s.Body)
		}
	}
	start, locals := c.catalogInfo, c.frame.count
	for _, decl := range file.Decls {
		s, ok := decl.(*syntax.Play)
		if !ok || s.Title == nil {
			continue
		}
		if c.begin(s); !c.countTerms(len(setup), s.Span) {
			break
		}
		c.catalogInfo, c.frame.count = start, locals
		stmts := slices.Concat(setup, c.block(s.Body))
		plays = append(plays, &ir.Play{
			Pos: pos(s.Span), Title: s.Title.Value, Body: ir.Body{Stmts: stmts, Locals: c.frame.count},
			Steps: setupSteps + countLines(s.Body),
		})
	}
	if len(plays) == 0 && c.list.Errors() == 0 {
		c.list.Warnf(firstLine(file), CodeNoEffect, "this file has no `play`, so it proves nothing")
	}
	return plays
}

func countLines(block []syntax.Stmt) (n int) {
	syntax.Walk(block, func(s syntax.Stmt) {
		n++
		if chain, ok := s.(*syntax.If); ok {
			n += len(chain.Branches) - 1
		} else if wait, ok := s.(*syntax.Wait); ok && wait.Else != nil {
			n++
		}
	})
	return n
}

var rollModes = map[string]ir.RollMode{"seeded": ir.RollsSeeded, "lowest": ir.RollsLowest, "highest": ir.RollsHighest}

// step checks a line that only a play can hold.
func (c *checker) step(step syntax.Stmt, at ir.At) ir.Stmt {
	if !c.may(isStep) {
		c.errorf(step.Where(), CodeMisplaced, "this is a step of a play, and cannot stand in a `wait` or a catalog")
		return nil
	}
	place, can := c.place, c.can
	defer c.allow(place, can)
	c.allow("this step", can&^mayDraw)
	switch s := step.(type) {
	case *syntax.Find:
		out := &ir.Find{At: at, Name: s.Name.Text, Archetype: findID[ir.ArchetypeID](c, s.Archetype, Archetype, Uses)}
		c.let(s.Name, ir.Actor, s, &out.Local)
		return out
	case *syntax.Advance:
		return &ir.Advance{At: at, Until: c.condition(s.Until), Length: c.duration(s.Time)}
	case *syntax.Let:
		return &ir.Measure{At: at, Name: s.Name.Text, Value: c.numberOrDuration(s.Value)}
	case *syntax.Setting:
		return &ir.Rolls{At: at, Mode: rollModes[s.Value]}
	case *syntax.Reload:
		return c.reload(s, at)
	case *syntax.Expect:
		return c.expect(s)
	case *syntax.Simple:
		if s.Word == "seed" {
			return &ir.Seed{At: at, Seed: c.count(s.X, "`seed`")}
		}
	default:
	}
	return &ir.Save{At: at}
}

func (c *checker) reload(s *syntax.Reload, at ir.At) ir.Stmt {
	if c.frame.nesting > 0 {
		c.errorf(s.Span, CodeMisplaced, "`reload` cannot stand in an `if`, a `for` or a `repeat`, since the steps after it are checked against the new catalog")
	}
	if s.Broken {
		unsure := *c.catalogInfo
		unsure.incomplete = true
		c.catalogInfo = &unsure
		return nil
	}
	c.catalogInfo = c.playCatalogs.catalogInfo([]Root{rootOf(s.Path)})
	// A name or a row is an id of the old catalog, which means nothing in the new one.
	for _, l := range slices.Clone(c.stack) {
		if takesNone(l.expr.T) && c.locals[l.name.Text] == l {
			c.push(&local{name: l.name, expr: l.expr, sym: l.sym, stale: true})
		}
	}
	return &ir.Reload{At: at, Catalog: c.out}
}

func (c *checker) expect(s *syntax.Expect) ir.Stmt {
	claim := ir.Claim{At: atLine(Span{Source: s.Source, Start: s.Start, End: max(s.Start, s.Claim.End)})}
	if s.From != "" {
		claim.Note = strings.TrimSpace(s.From + ": " + s.Text)
	}
	switch s.Word {
	case "":
		return &ir.Expect{Claim: claim, Cond: c.condition(s.Cond)}
	case "fault":
		return &ir.ExpectFault{Claim: claim}
	case "raised":
		c.event = c.find(s.Name, Event, Reads)
		c.can |= hasEvent | hasLanded
		out := &ir.ExpectRaised{Claim: claim, Event: idOf[ir.EventID](c.event), Times: ir.None, When: c.condition(s.Cond)}
		if s.Times != nil {
			out.Times = int(min(c.count(s.Times, "`times`"), math.MaxInt32))
		}
		return out
	}
	out := &ir.ExpectOutcome{Claim: claim, Outcome: s.Word, Need: c.optionalConstant(s.Need, "`need`"), Have: c.optionalConstant(s.Have, "`have`")}
	if s.Name != nil {
		out.Outcome = s.Name.Text
	}
	if s.Words != nil {
		out.Words = new(s.Words.Value)
	}
	return out
}

func (c *checker) optionalConstant(e syntax.Expr, place string) *num.Num {
	if e == nil {
		return nil
	}
	value, _ := c.constantNumber(e, place)
	return &value
}
