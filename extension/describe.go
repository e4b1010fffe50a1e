package main

import (
	"fmt"
	"maps"
	"slices"

	"ledger/engine"
	"ledger/extension/internal/gd"
	"ledger/lang"
)

func init() {
	queryMethod("describe(kind: StringName, name: StringName, holder: int = 0) -> Dictionary",
		`Returns what players are shown of an [code]ability[/code], [code]effect[/code], [code]archetype[/code], [code]stat[/code],
		[code]pool[/code] or [code]portion[/code], with the numbers that the holder has now.

		It has [code]title[/code] and [code]text[/code], translated by [method Object.tr] and then filled in, the path of the
		[code]icon[/code], [code]meta[/code] and [code]shows[/code] by name, and [code]tags[/code]. All words are plain text: in a
		[RichTextLabel], use [method RichTextLabel.add_text].

		An ability also has [code]costs[/code] by pool, [code]cooldown[/code], [code]counts[/code], [code]cast[/code],
		[code]channel[/code], [code]range[/code], and [code]target[/code], which is "none", "actor" or "point".

		An effect also has [code]duration[/code], [code]counts[/code] and [code]modifiers[/code]. Each modifier has [code]stat[/code],
		[code]op[/code], [code]amount[/code], [code]per_stack[/code], [code]conditional[/code], and all that as a line of [code]text[/code].

		Times are in seconds, unless [code]counts[/code] names the event that the cooldown or the duration counts.`,
		(*world).describe)
}

func (w *world) describe(c *gd.Call) (any, error) {
	kind := lang.Kind(c.Text(0))
	d, err := w.engine.Describe(kind, w.name(c.Arg(1)), actorAt(c, 2))
	if err != nil {
		return nil, err
	}
	translator, method := w.Object, "tr"
	if c.OnWorker() && w.InTree() { // Only the main thread may ask a node in the tree for its translation domain.
		translator, method = gd.Singleton("TranslationServer"), "translate"
	}
	d.Translate(func(text string) string {
		return fmt.Sprint(translator.Call(method, gd.Name(text))) // One gives a String, and the other a StringName.
	})
	meta, shows := gd.Dict{}, gd.Dict{}
	for _, key := range slices.Sorted(maps.Keys(d.Meta)) {
		meta = append(meta, gd.Name(key), d.Meta[key])
	}
	for _, shown := range d.Shows {
		value := shown.Value.Float()
		if shown.Duration {
			value = w.seconds(shown.Value)
		}
		shows = append(shows, gd.Name(shown.Name), value)
	}
	dict := gd.Dict{"title", d.Title, "text", d.Text, "icon", d.Icon, "meta", meta, "shows", shows, "tags", d.Tags}
	switch kind {
	case lang.KindAbility:
		dict = append(dict, "costs", amountsDict(d.Costs), "cooldown", w.spanLength(d.Cooldown), "counts", gd.Name(d.Cooldown.Counts),
			"cast", w.seconds(d.Cast), "channel", d.Channel, "range", d.Range.Float(), "target", d.Target)
	case lang.KindEffect:
		dict = append(dict, "duration", w.spanLength(d.Duration), "counts", gd.Name(d.Duration.Counts), "modifiers", mapSlice(d.Modifiers, modifierDict))
	}
	return dict, nil
}

func (w *world) spanLength(span engine.Span) float64 {
	if span.Counts != "" {
		return span.Length.Float()
	}
	return w.seconds(span.Length)
}

func modifierDict(m engine.ModifierInfo) gd.Dict {
	return gd.Dict{"stat", gd.Name(m.Stat), "op", m.Op, "amount", m.Amount.Float(), "per_stack", m.PerStack, "conditional", m.Conditional, "text", m.Line}
}
