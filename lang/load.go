package lang

import "io/fs"

// Option changes how a catalog or a play file is loaded.
type Option func()

// Set gives a const, or with a name such as "Knight.Armour" an archetype's base, another value.
func Set(name, value string) Option { return func() {} }

// Against runs a play file on the catalog made of these files.
func Against(paths ...string) Option { return func() {} }

// Load reads and checks a .ledger file with all that it uses.
func Load(fsys fs.FS, path string, opts ...Option) (*Catalog, []Diagnostic) {
	return nil, unchecked(path)
}

// LoadPlays reads and checks a .play file with its catalogs.
func LoadPlays(fsys fs.FS, path string, opts ...Option) (*Plays, []Diagnostic) {
	return nil, unchecked(path)
}

func unchecked(path string) []Diagnostic {
	return []Diagnostic{{Place: Place{File: path}, Severity: SeverityError, Code: "L200", Message: "the checker is not built yet"}}
}
