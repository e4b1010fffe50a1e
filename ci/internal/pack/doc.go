// Pack is the part of ci/release that reads and writes binary formats. It runs from the checkout's top.
//
//	pack floor LIBRARY...           fails if a library needs a newer system than Ledger supports
//	pack universal OUT DYLIB...     joins macOS libraries for several processors into one
//	pack addon ZIP LIBRARY...       zips addons/ledger with these libraries and the licences
//	pack command ZIP PROGRAM        zips the command with the licences
//	pack playground OUT VERSION     builds the engine of the site's playground, as one script
//
// With a Windows library, MINGW_SOURCE must name the folder that has mingw-w64's licence.
package main
