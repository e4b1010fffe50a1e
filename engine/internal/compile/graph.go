package compile

import (
	"slices"

	"ledger/engine/internal/action"
	"ledger/engine/internal/budget"
	"ledger/engine/internal/sim"
	"ledger/internal/ir"
)

// A readSet is what a piece of live code reads, and the most work that running it can be.
type readSet struct {
	nodes    []nodeRead
	formulas []*readSet
	weight   int64
	// heavy is the work of the heavy formulas that it calls, which weight leaves out.
	heavy int64
	// locals lists the locals that the code itself reads.
	locals []int
	// outside is set for a formula that reads what a frozen copy lacks.
	outside bool
}

type nodeRead struct {
	node    sim.Node
	ofOther bool // perhaps of another actor than the holder
}

// A graph gathers what depends on what, while a catalog is compiled.
type graph struct {
	program *action.Program
	// The first node of each kind. The nodes of a kind are in declared order.
	pools, links, piles, effects, tags sim.Node
	casting                            sim.Node
	inputs                             [][]sim.Node // by node, what its code reads
	readByOthers                       []sim.Node
	dying                              sim.Node
	slots                              sim.Node
	anyEffect                          sim.Node // it changes with every effect
	// heaviestBase holds, by stat, the weight of the costliest code that can give its base.
	heaviestBase map[*sim.Stat]int64
}

func newGraph(p *action.Program) *graph {
	g := &graph{program: p, heaviestBase: map[*sim.Stat]int64{}}
	g.addNodes(int(sim.FirstNode))
	g.pools, g.links, g.piles = g.addNodes(len(p.Catalog.Pools)), g.addNodes(len(p.Links)), g.addNodes(len(p.Piles))
	g.effects, g.tags = g.addNodes(len(p.Catalog.Effects)), g.addNodes(len(p.Tags))
	g.casting = g.addNodes(1)
	g.dying = g.addNodes(1)
	g.slots, g.anyEffect = g.addNodes(len(p.Slots)), g.addNodes(1)
	return g
}

func (g *graph) addNodes(count int) (first sim.Node) {
	first = sim.Node(len(g.inputs))
	g.inputs = append(g.inputs, make([][]sim.Node, count)...)
	g.program.Nodes = append(g.program.Nodes, make([]sim.NodeInfo, count)...)
	return first
}

// addStat adds a stat, or a cached operand, to the program.
func (g *graph) addStat(byType bool, at ir.Pos) *sim.Stat {
	p := g.program
	s := &sim.Stat{ID: ir.StatID(len(p.Stats)), Members: 1, Node: g.addNodes(1), Pos: at, Simple: true, Additive: true}
	if byType {
		s.Members, s.Bare = int32(p.Untyped)+1, p.Untyped
	}
	p.Stats, p.Nodes[s.Node].Stat = append(p.Stats, s), s
	p.Weight += budget.Statement * int64(s.Members)
	return s
}

// live compiles live code whose result goes into a node, and returns the most work that the code can be.
func (c *Compiler) live(node sim.Node, compile func()) (weight int64) {
	outer, unpaid, reads := c.reads, c.unpaid, new(readSet)
	c.reads = reads
	c.in(live, compile)
	c.reads, c.unpaid = outer, unpaid
	c.graph.addReads(node, reads, map[*readSet]bool{})
	reads.weight += reads.heavy
	if s := c.program.Nodes[node].Stat; s != nil {
		s.Simple = s.Simple && len(c.graph.inputs[node]) == 0 && reads.weight <= budget.FreeTerms*budget.Term
		return reads.weight * int64(s.Members)
	}
	return reads.weight
}

func (g *graph) addReads(node sim.Node, reads *readSet, seen map[*readSet]bool) {
	for _, read := range reads.nodes {
		if g.inputs[node] = append(g.inputs[node], read.node); read.ofOther {
			g.readByOthers = append(g.readByOthers, read.node)
		}
		if read.ofOther || read.node >= g.piles && read.node < g.piles+sim.Node(len(g.program.Piles)) {
			g.program.Nodes[node].Reaches = true
		}
	}
	for _, formula := range reads.formulas {
		if !seen[formula] {
			seen[formula] = true
			g.addReads(node, formula, seen)
		}
	}
}

// finish fills in the program's Graph, and what each kind of write changes.
func (g *graph) finish() {
	p := g.program
	for node, inputs := range g.inputs {
		slices.Sort(inputs)
		g.inputs[node] = slices.Compact(inputs)
		for _, input := range g.inputs[node] {
			p.Nodes[input].Dependents = append(p.Nodes[input].Dependents, sim.Node(node))
			p.Weight++
		}
	}
	for _, s := range p.Stats {
		p.Weight += g.heaviestBase[s]
	}
	p.ReadsOthers = len(g.readByOthers) > 0
	wide := g.upstreamOf(g.readByOthers)
	change := func(nodes ...sim.Node) (made sim.Change) {
		slices.Sort(nodes)
		for _, node := range slices.Compact(nodes) {
			if node == sim.LimitsNode || p.Nodes[node].Stat != nil || len(p.Nodes[node].Dependents) > 0 {
				made.Nodes, made.Wide = append(made.Nodes, node), made.Wide || wide[node]
			}
		}
		return made
	}
	for _, s := range p.Stats {
		s.Change = change(s.Node)
	}
	for _, pool := range p.Pools {
		pool.Change = change(g.pools + sim.Node(pool.ID))
		pool.Quiet = len(pool.Change.Nodes) == 0 && !pool.KeepsRatio
	}
	p.CastChange, p.DyingChange = change(g.casting), change(g.dying)
	for link := range p.Links {
		p.LinkChanges = append(p.LinkChanges, change(g.links+sim.Node(link)))
	}
	for slot := range p.Slots {
		p.SlotChanges = append(p.SlotChanges, change(g.slots+sim.Node(slot)))
	}
	for pile := range p.Piles {
		p.PileChanges = append(p.PileChanges, change(g.piles+sim.Node(pile)))
	}
	// An actor is dying for as long as it holds the effect that a death left.
	left := map[ir.EffectID][]sim.Node{}
	for _, e := range p.Effects {
		for _, d := range e.Deaths {
			left[d.Leaving] = []sim.Node{g.dying}
		}
	}
	for _, e := range p.Effects {
		e.Change = change(append(g.nodesOf(e), left[e.ID]...)...)
	}
}

// nodesOf returns the nodes that an instance of an effect has a part in.
func (g *graph) nodesOf(e *sim.Effect) []sim.Node {
	nodes := []sim.Node{g.effects + sim.Node(e.ID), g.anyEffect}
	for _, m := range e.Modifiers {
		nodes = append(nodes, g.program.Stats[m.Stat].Node)
	}
	if e.While != nil {
		nodes = append(nodes, sim.LimitsNode)
	}
	for _, tag := range e.Gives {
		nodes = append(nodes, g.tags+sim.Node(tag))
	}
	return nodes
}

// upstreamOf marks some nodes, and all that they depend on.
func (g *graph) upstreamOf(pending []sim.Node) []bool {
	marked := make([]bool, len(g.inputs))
	for len(pending) > 0 {
		node := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !marked[node] {
			marked[node], pending = true, append(pending, g.inputs[node]...)
		}
	}
	return marked
}
