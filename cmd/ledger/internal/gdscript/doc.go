// Package gdscript writes a catalog's names as a GDScript class of constants. It imports lang.
package gdscript
