// A library of one class, which shows probe.gd what the binding does with each kind of value and call.
package main

import (
	"runtime"
	"strings"

	"ledger/extension/internal/gd"
)

type probe struct {
	*gd.Instance
	names  gd.NameCache[string]
	misses int64
	speed  float64
	args   gd.Writer
	pairs  []gd.Pair
	text   []byte
}

func (p *probe) Free() { p.names.Clear() }

func init() {
	class := gd.NewClass("Probe", "RefCounted", "", func(i *gd.Instance) *probe { return &probe{Instance: i} })
	class.Enum("Side", gd.Constant{Name: "LEFT"}, gd.Constant{Name: "RIGHT"})
	class.Signal("first()", "")
	second := class.Signal("second(count: int, name: StringName)", "")
	class.Property("speed: float", "", gd.Hint{}, func(p *probe) any { return p.speed }, func(p *probe, c *gd.Call) { p.speed = c.Float(0) })

	class.Method("nothing()", "", func(*probe, *gd.Call) {})
	class.Method("echo(value: Variant) -> Variant", "", func(_ *probe, c *gd.Call) { c.Return(c.Arg(0).Any()) })
	class.Method("side() -> Probe.Side", "", func(_ *probe, c *gd.Call) { c.ReturnInt(1) })
	class.Method(`list(a: int, b: float = 1.5, c: StringName = &"c", d: Dictionary = {}, e: bool = true) -> Array`, "", func(_ *probe, c *gd.Call) {
		c.Return([]any{c.Int(0), c.Float(1), gd.Name(c.Text(2)), c.Arg(3).Any(), c.Bool(4)})
	})
	class.Method("fall() -> Array[Dictionary]", "", func(*probe, *gd.Call) { panic("on purpose") })
	class.Method("follow_nil() -> int", "", func(_ *probe, c *gd.Call) { c.ReturnInt((*probe)(nil).misses) })
	class.Static("make() -> Probe", "", func(c *gd.Call) {
		_, object := class.New()
		defer object.Release()
		c.Return(object)
	})
	class.Method("is_probe(other: RefCounted) -> bool", "", func(_ *probe, c *gd.Call) { c.ReturnBool(class.Of(c.Arg(0).Object()) != nil) })
	class.SignalMethod("listeners() -> int", "", func(_ *probe, c *gd.Call) { c.ReturnInt(int64(c.Listeners())) })
	class.Method("send()", "", func(p *probe, _ *gd.Call) {
		p.args.Reset()
		p.args.Int(7)
		p.args.Name("seven")
		p.Emit(second, &p.args)
	})
	class.Method("shout(name: StringName) -> String", "", func(p *probe, c *gd.Call) {
		if found := p.names.Find(c.Arg(0)); found != nil {
			c.Return(*found)
			return
		}
		p.misses++
		p.names.Store(c.Arg(0), strings.ToUpper(c.Text(0)))
		c.Return(strings.ToUpper(c.Text(0)))
	})
	class.Method("misses() -> int", "", func(p *probe, c *gd.Call) { c.ReturnInt(p.misses) })
	class.SignalMethod("plain(id: int, name: StringName, any: Variant = 0, with: Dictionary = {}) -> float", "", func(p *probe, c *gd.Call) {
		c.ReturnFloat(float64(len(*p.names.Find(c.Arg(1)))+c.Arg(3).Len()) + c.Arg(2).Float())
	})
	class.Method("weigh(sizes: Dictionary) -> float", "", func(p *probe, c *gd.Call) {
		sum := 0.0
		p.pairs = c.Arg(0).Pairs(p.pairs)
		for i := range p.pairs {
			p.text = p.pairs[i].Key.AppendText(p.text[:0])
			sum += float64(len(p.text)) * p.pairs[i].Value.Float()
		}
		c.ReturnFloat(sum)
	})
	class.Static("allocations() -> int", "", func(c *gd.Call) {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		c.ReturnInt(int64(stats.Mallocs))
	})
	class.Static("calls_into_c() -> int", "", func(c *gd.Call) { c.ReturnInt(runtime.NumCgoCall()) })
}

func main() {}
