package main

import (
	"fmt"
	"slices"
	"strings"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// A LedgerActor with a living actor has a property for each stat, pool and slot, which is how the remote inspector shows and edits them.
const (
	statsSection    = "stats/"
	poolsSection    = "pools/"
	slotsSection    = "slots/"
	effectsProperty = "effects"
)

func (a *actorNode) hasLivingActor() bool { return a.id != 0 && !a.gone }

// Properties lists the live values.
func (a *actorNode) Properties() []string {
	if !a.hasLivingActor() {
		return nil
	}
	names := []string{effectsProperty}
	pools, _ := a.world.engine.Pools(a.id)
	for _, pool := range pools {
		names = append(names, poolsSection+pool.Pool)
	}
	for _, slot := range a.world.slots {
		names = append(names, slotsSection+slot)
	}
	for _, stat := range a.world.stats {
		names = append(names, statsSection+stat.String())
	}
	return names
}

// propertyValue returns the stat or pool that a property stands for, and its value, or nil.
func (a *actorNode) propertyValue(property string) (*engine.Name, engine.Number) {
	if !a.hasLivingActor() || !strings.HasPrefix(property, statsSection) && !strings.HasPrefix(property, poolsSection) {
		return nil, 0
	}
	_, text, _ := strings.Cut(property, "/")
	name := engine.NewName(text)
	value, err := a.world.engine.Read(a.id, name)
	if err != nil {
		return nil, 0
	}
	return name, value
}

// slotOf returns the slot that a property stands for, or nil.
func (a *actorNode) slotOf(property string) *engine.Name {
	if slot, ok := strings.CutPrefix(property, slotsSection); ok && a.hasLivingActor() && slices.Contains(a.world.slots, slot) {
		return engine.NewName(slot)
	}
	return nil
}

// Get returns a live value.
func (a *actorNode) Get(property string) any {
	if property == effectsProperty && a.hasLivingActor() {
		effects, _ := a.world.engine.Effects(a.id)
		return commaList(mapSlice(effects, func(e engine.EffectState) string {
			if e.Stacks > 1 {
				return fmt.Sprintf("%s ×%d", e.Effect, e.Stacks)
			}
			return e.Effect
		}))
	}
	if slot := a.slotOf(property); slot != nil {
		name, _ := a.world.engine.Slot(a.id, slot)
		return gd.Name(name)
	}
	if name, value := a.propertyValue(property); name != nil {
		return value.Float()
	}
	return nil
}

// Set writes a pool's amount, a stat's base or a slot's name.
func (a *actorNode) Set(c *gd.Call, property string, value *gd.Value) bool {
	if slot := a.slotOf(property); slot != nil {
		a.world.handleCall(c, a.world.Listeners(), func(w *world, _ *gd.Call) error {
			name, err := w.heldName(property, value)
			if err != nil {
				return err
			}
			return w.engine.SetSlot(a.id, slot, name)
		})
		return true
	}
	name, _ := a.propertyValue(property)
	if name != nil {
		a.world.handleCall(c, a.world.Listeners(), func(w *world, _ *gd.Call) error {
			amount, err := number(property, value)
			if err != nil {
				return err
			}
			return w.engine.Write(a.id, name, amount)
		})
	}
	return name != nil
}
