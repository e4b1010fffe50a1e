## What the tests of the addon's controls share.
extends "action_suite.gd"

const AbilityButton := preload("../addons/ledger/controls/ability_button.gd")
const BuffBar := preload("../addons/ledger/controls/buff_bar.gd")
const CastBar := preload("../addons/ledger/controls/cast_bar.gd")
const PoolBar := preload("../addons/ledger/controls/pool_bar.gd")
const Tooltip := preload("../addons/ledger/controls/tooltip.gd")


## Adds a control beside an actor's body, so that only its `actor` can lead it there.
func add_control(script: GDScript, actor: LedgerActor, properties := {}) -> Control:
	var control: Control = own(script.new())
	control.actor = actor
	for property: String in properties:
		control.set(property, properties[property])
	tree.root.add_child(control)
	return control
