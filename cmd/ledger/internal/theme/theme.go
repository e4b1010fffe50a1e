package theme

import _ "embed" // for the two files below

// CSS is the style sheet. It names no font or image that must be fetched.
//
//go:embed theme.css
var CSS string

// Script handles the button with the id "theme". Put it in the page's head, so that the wrong colours never flash.
//
//go:embed theme.js
var Script string
