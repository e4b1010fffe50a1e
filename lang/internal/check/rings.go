package check

import (
	"slices"

	"ledger/internal/ir"
)

// node is something that a stat's value can hang on, within one actor. It is a member of a stat, an archetype's
// base for one, or all that a formula reads on one subject: 0 is the holder, and the parameters follow.
type node struct {
	stat, archetype *Symbol
	portion         ir.PortionID

	formula *variant
	subject int
}

func statNode(stat *Symbol, portion ir.PortionID) node { return node{stat: stat, portion: portion} }

// edge is a read. Pools are not nodes, since an amount is held and not worked out.
type edge struct {
	to   node
	at   Span
	from origin
	turn int // rises in the order of checking
}

// graph holds the reads of all that goes into stats. What is on a bare name stands under no portion.
type graph struct {
	roots []node
	edges map[node][]edge
	of    map[ir.Expr][]edge
	bases map[*Symbol]map[baseKey]ir.Expr
}

func newGraph() graph {
	return graph{edges: map[node][]edge{}, of: map[ir.Expr][]edge{}, bases: map[*Symbol]map[baseKey]ir.Expr{}}
}

func (g *graph) add(stat node, x ir.Expr, reads []edge) {
	if g.edges[stat] == nil {
		g.roots = append(g.roots, stat)
	}
	g.edges[stat], g.of[x] = append(g.edges[stat], reads...), reads
}

// track records a read through an actor, if that is known to be the holder or a parameter.
func (c *checker) track(actor ir.Expr, to node, at Span) {
	if !c.may(tracked) {
		return
	}
	subject := 0
	switch actor := actor.(type) {
	case *ir.Choice:
		c.track(actor.Then, to, at)
		c.track(actor.Else, to, at)
		return
	case *ir.Local:
		subject = actor.Index + 1
	default:
		if actor != holder {
			return
		}
	}
	for len(c.sum.reads) <= subject {
		c.sum.reads = append(c.sum.reads, nil)
	}
	c.sum.reads[subject] = append(c.sum.reads[subject], edge{to, at, c.origin, c.terms})
}

// readThrough records the reads that a call makes.
func (c *checker) readThrough(v *variant, args []ir.Expr, at Span) {
	for subject, reads := range v.reads {
		if len(reads) == 0 {
			continue
		}
		actor := holder
		if subject > 0 {
			actor = args[subject-1]
		}
		c.track(actor, node{formula: v, subject: subject}, at)
	}
}

func (c *checker) edgesOf(n node) []edge {
	switch {
	case n.formula != nil:
		return n.formula.reads[n.subject]
	case n.archetype != nil:
		return c.graph.of[c.baseOf(n)]
	case n.portion == ir.None:
		return c.graph.edges[n]
	}
	return slices.Concat(c.graph.edges[statNode(n.stat, ir.None)], c.graph.edges[n])
}

// baseOf returns the expression that `Archetype.Stat` reads, or nil.
func (c *checker) baseOf(n node) ir.Expr {
	bases := c.graph.bases[n.archetype]
	if bases == nil {
		bases = map[baseKey]ir.Expr{}
		for _, base := range c.out.Archetypes[n.archetype.id].Bases {
			bases[baseKey{base.Stat, base.Portion}] = base.Value
		}
		c.graph.bases[n.archetype] = bases
	}
	for _, portion := range [...]ir.PortionID{n.portion, ir.None} {
		if value := bases[baseKey{ir.StatID(n.stat.id), portion}]; value != nil {
			return value
		}
	}
	return c.out.Stats[n.stat.id].Default
}

// visit is a node on the path of the search, with the edges left to follow.
type visit struct {
	node
	left []edge
	took edge
}

// rings reports stats that depend on each other. The search keeps its own stack, since a chain may be as long as
// the catalog, and reports no stat in two rings.
func (c *checker) rings() {
	const done = -1
	var path []visit
	place := map[node]int{} // on the path, from 1
	clean := 0              // the path below this holds a ring that is reported
	push := func(n node) {
		path = append(path, visit{node: n, left: c.edgesOf(n)})
		place[n] = len(path)
	}
	for _, root := range c.graph.roots {
		if place[root] == 0 {
			push(root)
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			if len(top.left) == 0 {
				place[top.node], path = done, path[:len(path)-1]
				clean = min(clean, len(path))
				continue
			}
			top.took, top.left = top.left[0], top.left[1:]
			if !c.spend(1, top.took.at) {
				return
			}
			to := top.took.to
			if to.portion == ir.InHand {
				to.portion = top.portion
			}
			if at := place[to]; at == 0 {
				push(to)
			} else if at > clean {
				c.reportRing(path[at-1:])
				clean = len(path)
			}
		}
	}
}

func (c *checker) reportRing(path []visit) {
	const mostNotes = 10
	path = slices.DeleteFunc(slices.Clone(path), func(v visit) bool { return v.formula != nil })
	// The read that was checked last closes the ring: a modifier, rather than the default that it meets.
	closer := slices.MaxFunc(path, func(a, b visit) int { return a.took.turn - b.took.turn })
	first := slices.IndexFunc(path, func(v visit) bool { return v.node == closer.node })
	path = slices.Concat(path[first:], path[:first])
	name := func(i int) string {
		n := path[i%len(path)].node
		name := n.stat.Name
		if n.archetype != nil {
			name = n.archetype.Name + "." + name
		}
		if n.portion != ir.None {
			name += "." + c.out.Portions[n.portion].Name
		}
		return name
	}
	c.origin = closer.took.from
	p := c.errorf(closer.took.at, CodeRing, "stats depend on each other in a ring: %s; take a snapshot in a `keep` to break it", ring(len(path), name))
	for i := 1; i < min(len(path), mostNotes); i++ {
		p.note(path[i].took.at, "%s reads %s here", q(name(i)), q(name(i+1)))
	}
}
