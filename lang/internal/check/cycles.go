package check

import (
	"slices"

	"ledger/internal/ir"
)

// node is something that a stat's value can depend on, within one actor. It is a member of a stat, an archetype's
// base for one, or all that a formula reads on one subject: 0 is the holder, and the parameters follow.
type node struct {
	stat, archetype *Symbol
	portion         ir.PortionID

	formula *specialization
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

// graph holds the reads of every expression that goes into a stat. Reads of a bare stat are filed under no portion.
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
	for len(c.summary.reads) <= subject {
		c.summary.reads = append(c.summary.reads, nil)
	}
	c.summary.reads[subject] = append(c.summary.reads[subject], edge{to, at, c.origin, c.terms})
}

// readThrough records the reads that a call makes.
func (c *checker) readThrough(v *specialization, args []ir.Expr, at Span) {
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
	left     []edge
	followed edge
}

// reportCycles reports stats that depend on each other. The search keeps its own stack, since a chain may be as long as
// the catalog, and reports no stat in two cycles.
func (c *checker) reportCycles() {
	const done = -1
	var path []visit
	place := map[node]int{} // on the path, from 1
	clean := 0              // the path below this holds a cycle that is reported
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
			top.followed, top.left = top.left[0], top.left[1:]
			if !c.countTerms(1, top.followed.at) {
				return
			}
			to := top.followed.to
			if to.portion == ir.InHand {
				to.portion = top.portion
			}
			if at := place[to]; at == 0 {
				push(to)
			} else if at > clean {
				c.reportCycle(path[at-1:])
				clean = len(path)
			}
		}
	}
}

func (c *checker) reportCycle(path []visit) {
	const mostNotes = 10
	path = slices.DeleteFunc(slices.Clone(path), func(v visit) bool { return v.formula != nil })
	// The read that was checked last is reported as closing the cycle: a modifier, rather than the default that it meets.
	last := slices.MaxFunc(path, func(a, b visit) int { return a.followed.turn - b.followed.turn })
	first := slices.IndexFunc(path, func(v visit) bool { return v.node == last.node })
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
	c.origin = last.followed.from
	p := c.errorf(last.followed.at, CodeCycle, "stats depend on each other in a cycle: %s; take a snapshot in a `keep` to break it", cycleText(len(path), name))
	for i := 1; i < min(len(path), mostNotes); i++ {
		p.note(path[i].followed.at, "%s reads %s here", quote(name(i)), quote(name(i+1)))
	}
}
