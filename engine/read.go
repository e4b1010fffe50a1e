package engine

// Tick returns the number of ticks that have run.
func (w *World) Tick() int64 { return w.inner().Tick() }

// Rate returns the catalog's ticks a second.
func (w *World) Rate() int { return w.inner().TickRate() }

// Actors returns the actors that have not gone, oldest first.
func (w *World) Actors() []Actor { return w.inner().Actors() }

// Alive reports whether an actor has not gone. One that is knocked out has not.
func (w *World) Alive(a Actor) (bool, error) { return w.inner().Alive(a) }

// KnockedOut reports whether an actor is held dying by the effect that its death left.
func (w *World) KnockedOut(a Actor) (bool, error) { return w.inner().Dying(a) }

// Archetype returns the name of an actor's archetype, or nothing if it has gone.
func (w *World) Archetype(a Actor) (string, error) { return w.inner().ArchetypeOf(a) }

// Place returns an actor's place, and whether it has one.
func (w *World) Place(a Actor) (Point, bool, error) { return w.inner().Place(a) }

// Read returns the value of a stat, of a member such as "Resist.Fire", or of a pool.
func (w *World) Read(a Actor, name *Name) (Number, error) { return w.inner().Read(a, name) }

// Link returns the actor that a link points to, or 0.
func (w *World) Link(a Actor, link *Name) (Actor, error) { return w.inner().Link(a, link) }

// Has reports whether an actor has a tag, or holds an effect.
func (w *World) Has(a Actor, tagOrEffect *Name) (bool, error) { return w.inner().Has(a, tagOrEffect) }

// Pile returns the actors in one of an actor's piles, in order.
func (w *World) Pile(a Actor, pile *Name) ([]Actor, error) { return w.inner().Pile(a, pile) }

// Pools returns an actor's pools, in declared order.
func (w *World) Pools(a Actor) ([]PoolState, error) { return w.inner().PoolStates(a) }

// Effects returns an actor's instances, oldest first.
func (w *World) Effects(a Actor) ([]EffectState, error) { return w.inner().EffectStates(a) }

// Abilities returns the abilities that an actor is granted: its archetype's, and then its effects'.
func (w *World) Abilities(a Actor) ([]AbilityState, error) { return w.inner().AbilityStates(a) }
