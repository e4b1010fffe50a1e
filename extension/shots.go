package main

import (
	"slices"

	"ledger/engine"
	"ledger/extension/internal/gd"
)

// takenShots lists the archetypes whose shots the game moves.
type takenShots struct {
	byScript         []string
	byScenes, latest []*engine.Name
	entries          []gd.Pair
	reloads          int // the world's count when byScenes was made
}

func init() {
	changeMethod("hit(shot: int, victim: Variant) -> bool",
		`Reports that a shot has hit an actor, given as an id or a [LedgerActor], and runs the block of its [code]launch[/code].
		It returns [code]false[/code], and does nothing, if either has gone or the shot has hit this actor before.`,
		func(w *world, c *gd.Call) error {
			victim, err := w.actorIn("the victim", c.Arg(1))
			if err != nil {
				return err
			}
			hit, err := w.engine.Hit(actorAt(c, 0), victim)
			c.ReturnBool(hit)
			return err
		})
	changeMethod("take_over_shots(archetype: StringName)",
		`Stops the shots of an archetype and of its descendants from landing by themselves. The game then moves them, and calls
		[method hit]. It lasts through a restore and a reload, and is no part of a save or a fork.`,
		func(w *world, c *gd.Call) error {
			err := w.engine.TakeOverShots(w.name(c.Arg(0)))
			if err == nil && !slices.Contains(w.shots.byScript, c.Text(0)) {
				w.shots.byScript = append(w.shots.byScript, c.Text(0))
			}
			return err
		})
	queryMethod("get_flight(shot: int) -> Dictionary",
		`Returns how a shot was launched: its [code]source[/code], [code]from[/code], [code]toward[/code], and the [code]speed[/code]
		that the rules gave it, or 0. It is empty for any other actor.`,
		func(w *world, c *gd.Call) (any, error) {
			_, err := w.engine.Alive(actorAt(c, 0))
			flight, flying := w.engine.Flight(actorAt(c, 0))
			if !flying {
				return gd.Dict{}, err
			}
			return gd.Dict{"source", int64(flight.Source), "from", vector(flight.From), "toward", vector(flight.Toward), "speed", flight.Speed.Float()}, nil
		})
}

// takeOverScenes takes over the shots that have an entry in `scenes`, and gives back those that no longer have one. A script
// may change that Dictionary with no notice to the world, so this runs before each advance.
func (w *world) takeOverScenes() {
	if w.scenes == nil || w.sight.asking {
		return
	}
	s := &w.shots
	s.entries, s.latest = w.scenes.Value().Pairs(s.entries), s.latest[:0]
	for i := range s.entries {
		if entry := &s.entries[i]; entry.Key.IsText() && entry.Value.Object() != 0 {
			s.latest = append(s.latest, w.name(&entry.Key))
		}
	}
	if s.reloads == w.reloads && slices.Equal(s.latest, s.byScenes) {
		return
	}
	for _, archetype := range s.byScenes {
		if !slices.Contains(s.byScript, archetype.String()) {
			w.engine.GiveBackShots(archetype)
		}
	}
	for _, archetype := range s.latest {
		_ = w.engine.TakeOverShots(archetype) // An entry may be for an archetype that these rules lack.
	}
	s.byScenes, s.latest, s.reloads = s.latest, s.byScenes, w.reloads
}

// tellOfLaunch has the node of a shot's new scene send `launched`. The scene's scripts have run, and may have freed anything.
func (w *world) tellOfLaunch(node *actorNode) {
	if node == nil || w.Freed() || node.Listeners()&nodeSignal(engine.Launched) == 0 {
		return
	}
	if flight, flying := w.engine.Flight(node.id); flying {
		launch := engine.Notice{Kind: engine.Launched, Name: node.archetype, Other: flight.Source, From: flight.From, Toward: flight.Toward}
		w.emit(node.Instance, &launch, new(gd.Writer))
	}
}
