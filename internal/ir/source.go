package ir

// Sources are all that a catalog was loaded from. A server sends them to its clients after a hot reload.
type Sources struct {
	Path      string
	Files     map[string][]byte
	Overrides [][2]string // each a name and a value
}

// Sources returns what the catalog was loaded from, or nil for the catalog of a play.
func (c *Catalog) Sources() *Sources { return c.sources }

// SetSources is for the loader, before anything else has the catalog.
func (c *Catalog) SetSources(sources *Sources) { c.sources = sources }

// LoadSource checks some Sources again, and returns nil if they have an error. Package lang sets it.
var LoadSource func(*Sources) *Catalog
