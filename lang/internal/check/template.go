package check

import (
	"slices"

	"ledger/internal/ir"
	"ledger/lang/internal/syntax"
)

// templateUse is one use of a template. Nothing is copied: its lines are checked again, with each parameter leading
// to an argument, which is checked in the template use of the line that gave it.
type templateUse struct {
	template *Symbol
	args     []syntax.Expr // nil when they are not known
	sizes    []int         // of the arguments, in terms
	outer    *templateUse
	site     Span
}

// layer is the block of a definition, or of a template that it is made from.
type layer struct {
	body []syntax.Stmt
	use  *templateUse
}

// definition is an archetype, an effect or an ability, ready to be checked.
type definition struct {
	sym           *Symbol
	layers        []layer // the innermost template first
	parent        *Symbol
	from          Span
	keeps         []*keep
	inputs        map[string]*input
	keepOf        map[string]*keep
	hasStacksLine bool
	// partial says that some of its lines are not known, so a missing line or name is not reported.
	partial        bool
	unread         bool // whole blocks of it are not known, and not just some lines that were reported
	unusedTemplate bool // it is a template that nothing uses
}

// substitution is the latest argument that replaced a parameter.
type substitution struct{ param, arg Span }

func templateKind(sym *Symbol) string { return sym.Decl.(*syntax.Def).Kind }

// param returns the parameter that a name is in a template use, or nil.
func (c *checker) param(f *templateUse, name string) *Symbol {
	if f == nil {
		return nil
	}
	return c.owned[owned{f.template, Param, name}]
}

// trace follows an expression through parameters to what was written for it. It is nil if that is not known.
func (c *checker) trace(e syntax.Expr) syntax.Expr {
	e, _ = c.traceIn(e, c.use)
	return e
}

func (c *checker) traceIn(e syntax.Expr, f *templateUse) (syntax.Expr, *templateUse) {
	for {
		name, ok := e.(*syntax.Name)
		if !ok {
			return e, f
		}
		param := c.param(f, name.Text)
		if param == nil {
			return e, f
		}
		if c.usedArgument = true; f.args == nil {
			return nil, nil
		}
		e, f = unparen(f.args[param.id]), f.outer
	}
}

// referParams records the parameters that trace goes through.
func (c *checker) referParams(n *syntax.Name) {
	for f := c.use; c.index != nil && n != nil && c.param(f, n.Text) != nil; f = f.outer {
		param := c.param(f, n.Text)
		if c.refer(n.Span, param, Uses); f.args == nil {
			return
		}
		n, _ = unparen(f.args[param.id]).(*syntax.Name)
	}
}

// expand finds the layers of a definition, and what other definitions need to know of it.
func (c *checker) expand(sym *Symbol) { c.defs[sym] = c.layersOf(sym, nil) }

func (c *checker) layersOf(sym *Symbol, use *templateUse) *definition {
	def := &definition{sym: sym, unread: use != nil, unusedTemplate: use != nil}
	for line := sym.Decl.(*syntax.Def); c.terms <= maxTerms; {
		def.layers = append(def.layers, layer{line.Body, use})
		c.use, c.lineUse = use, use
		c.begin(line)
		def.unread = def.unread || line.Broken
		def.hasStacksLine = def.hasStacksLine || slices.ContainsFunc(line.Body, isStacksLine)
		def.partial = def.partial || slices.ContainsFunc(line.Body, isBadLine)
		if use = c.from(def, line); use == nil {
			break
		}
		line = use.template.Decl.(*syntax.Def)
	}
	slices.Reverse(def.layers)
	if c.terms > maxTerms {
		def.layers, def.unread = nil, true
	}
	def.partial = def.partial || def.unread
	c.declareKeeps(def)
	c.declareInputs(def)
	return def
}

func isStacksLine(s syntax.Stmt) bool {
	_, stacks := s.(*syntax.Stacks)
	return stacks
}

func isBadLine(s syntax.Stmt) bool {
	_, bad := s.(*syntax.BadLine)
	return bad
}

// from reads the `from` of a header. It returns the template use if that names a template.
func (c *checker) from(def *definition, line *syntax.Def) *templateUse {
	if line.From == nil {
		return nil
	}
	kinds := Template
	if line.Kind == "archetype" && !line.Called {
		kinds |= Archetype
	}
	name := c.singleName(c.nameOfKind(line.From, kinds))
	if name != nil {
		if parent := c.lookup(name.Text, kinds&Archetype); parent != nil {
			c.refer(name.Span, parent, Uses)
			def.parent, def.from = parent, name.Span
			return nil
		}
		if template := c.template(name, line.Kind, kinds); template != nil && c.mayUseTemplate(template, name.Span) {
			return c.useTemplate(def, template, line)
		}
	}
	def.unread = true
	return nil
}

func (c *checker) template(name *syntax.Name, kind string, kinds Kind) *Symbol {
	for sym := c.names[name.Text]; sym != nil; sym = sym.next {
		if sym.Kind == Template && templateKind(sym) == kind {
			c.refer(name.Span, sym, Uses)
			return sym
		}
	}
	if other := c.lookup(name.Text, Template); other != nil {
		c.errorf(name.Span, CodeKind, "%s is a template for an %s, not for an %s", quote(name.Text), templateKind(other), kind).declared(other)
	} else {
		c.reportMissing(name, kinds, c.namesOf(kinds))
	}
	return nil
}

func (c *checker) mayUseTemplate(template *Symbol, at Span) bool {
	var chain []*Symbol
	for f := c.use; f != nil; f = f.outer {
		chain = append(chain, f.template)
		if f.template == template {
			slices.Reverse(chain)
			c.recursion(chain, at)
			return false
		}
	}
	if len(chain) >= maxTemplates {
		c.limit(at, "templates are made from templates more than %d deep", maxTemplates)
	}
	return len(chain) < maxTemplates
}

func (c *checker) useTemplate(def *definition, template *Symbol, line *syntax.Def) *templateUse {
	decl := template.Decl.(*syntax.Def)
	f := &templateUse{template: template, outer: c.use, site: line.Span}
	ok := false
	if !line.Broken && !decl.Broken {
		f.args, ok = c.templateArguments(def, template, line)
	}
	if !ok {
		f.args, def.unread = nil, true
	}
	// The size is worked out ahead, so that arguments that double at each level cost nothing to refuse.
	w := c.templateSize(template)
	size := int64(w.terms)
	for i, arg := range f.args {
		f.sizes = append(f.sizes, c.sizeOf(arg))
		size += int64(w.uses[i]) * int64(f.sizes[i])
	}
	if c.filled += int(min(size, maxTerms+1)); c.filled > maxTerms {
		c.filled = maxTerms
		c.tooLarge(line.Span)
	}
	return f
}

// templateArguments returns one argument for each parameter, from the line, the definition's row or the defaults.
func (c *checker) templateArguments(def *definition, template *Symbol, line *syntax.Def) ([]syntax.Expr, bool) {
	decl, args, ok := template.Decl.(*syntax.Def), line.Args, true
	if def.sym.table != nil && line == def.sym.Decl {
		args, ok = c.rowArguments(def.sym, decl)
	} else if c.rejectNamedArguments(template, args) {
		return nil, false
	}
	required := len(decl.Params)
	for required > 0 && decl.Defaults[required-1] != nil {
		required--
	}
	if wanted := min(max(len(args), required), len(decl.Params)); !ok || !c.arity(template, wanted, len(args), line.From.Span) {
		return nil, false
	}
	all := make([]syntax.Expr, len(decl.Params))
	for i := range all {
		if all[i] = decl.Defaults[i]; i < len(args) && args[i] != nil {
			all[i] = args[i]
		}
	}
	return all, c.countTerms(len(all), line.Span)
}

// templateTerms is the size of a template: its own terms, and how often each parameter stands in its block.
type templateTerms struct {
	terms int
	uses  []int
}

func (c *checker) templateSize(template *Symbol) *templateTerms {
	if w := c.templateSizes[template]; w != nil {
		return w
	}
	decl := template.Decl.(*syntax.Def)
	w := &templateTerms{uses: make([]int, len(decl.Params))}
	for token := range tokens(whole(decl)) {
		if param := c.owned[owned{template, Param, token}]; param != nil {
			w.uses[param.id]++
		}
		if isTerm(token) {
			w.terms++
		}
	}
	for token := range tokens(decl.Span) {
		if param := c.owned[owned{template, Param, token}]; param != nil {
			w.uses[param.id]--
		}
	}
	c.templateSizes[template] = w
	return w
}

func isTerm(token string) bool { return token != ")" && token != "," && token != "." }

func (c *checker) sizeOf(arg syntax.Expr) int {
	size := 0
	for token := range tokens(arg.Where()) {
		if param := c.param(c.use, token); param != nil && c.use.args != nil {
			size = min(size+1+c.use.sizes[param.id], maxTerms+1)
		} else if isTerm(token) {
			size++
		}
	}
	return size
}

// checkUnusedTemplate checks a template that nothing uses, for all that does not depend on its arguments.
func (c *checker) checkUnusedTemplate(sym *Symbol) {
	if c.templateSizes[sym] != nil {
		return
	}
	def := c.layersOf(sym, &templateUse{template: sym})
	switch templateKind(sym) {
	case "ability":
		c.ability(def, &ir.Ability{})
	case "effect":
		c.effect(def, &ir.Effect{})
	case "archetype":
		c.archetype(def, &ir.Archetype{})
	}
}

// lines calls check with each line of a definition, its templates' first.
func (c *checker) lines(def *definition, check func(syntax.Stmt)) {
	for _, l := range def.layers {
		for _, s := range l.body {
			c.def, c.use, c.lineUse = def, l.use, l.use
			if c.begin(s); c.countTerms(1, s.Where()) {
				check(s)
			}
		}
	}
}

// seenLines finds a line that appears twice in one block. A later layer may say it again, and then wins.
type seenLines[K comparable] map[K]origin

func (s seenLines[K]) first(c *checker, key K, what string) bool {
	if earlier, ok := s[key]; ok && earlier.lineUse == c.lineUse && !earlier.quiet {
		c.errorf(c.line, CodeDuplicate, "%s is given twice", what).note(earlier.line, "first here")
		return false
	}
	s[key] = c.origin
	return true
}
