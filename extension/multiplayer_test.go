package main

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ledger/ci/godottest"
)

// A puppet is a Godot process that runs testdata/multiplayer/puppet.gd.
type puppet struct {
	t       *testing.T
	process *exec.Cmd
	input   io.Writer
	output  *bufio.Scanner
	printed []string // the lines that were not answers
}

func startPuppet(t *testing.T, project *godottest.Project) *puppet {
	p := &puppet{t: t, process: project.Command("--headless", "--no-header", "-s", "puppet.gd")}
	input, err := p.process.StdinPipe()
	require.NoError(t, err)
	output, err := p.process.StdoutPipe()
	require.NoError(t, err)
	p.input, p.output, p.process.Stderr = input, bufio.NewScanner(output), p.process.Stdout
	require.NoError(t, p.process.Start())
	return p
}

// ask returns the value of a GDScript expression.
func (p *puppet) ask(expression string, args ...any) string {
	p.t.Helper()
	_, err := fmt.Fprintf(p.input, expression+"\n", args...)
	require.NoError(p.t, err)
	for p.output.Scan() {
		if answer, is := strings.CutPrefix(p.output.Text(), "= "); is {
			return answer
		}
		p.printed = append(p.printed, p.output.Text())
	}
	require.FailNow(p.t, "Godot has ended", "%s", strings.Join(p.printed, "\n"))
	return ""
}

// await asks until it gets an answer.
func (p *puppet) await(want, expression string, args ...any) {
	p.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); {
		if p.ask(expression, args...) == want {
			return
		}
	}
	require.Equal(p.t, want, p.ask(expression, args...), "%s", strings.Join(p.printed, "\n"))
}

// quit returns all that the game has printed, errors included.
func (p *puppet) quit() []string {
	for p.ask("quit()"); p.output.Scan(); {
		p.printed = append(p.printed, p.output.Text())
	}
	require.NoError(p.t, p.process.Wait(), "%s", strings.Join(p.printed, "\n"))
	return p.printed
}

func TestTheMultiplayerPageRunsAsAServerAndTwoClients(t *testing.T) {
	t.Parallel()
	project, _ := projectOfPage(t, "multiplayer")
	server, ann, bob := startPuppet(t, project), startPuppet(t, project), startPuppet(t, project)
	server.ask(`[game.host("127.0.0.1", 0), gate.open(sync)]`)
	port, err := strconv.Atoi(server.ask("game.multiplayer.multiplayer_peer.host.get_local_port()"))
	require.NoError(t, err)
	join := func(client *puppet, knight int) (*relay, string) {
		link := startRelay(t, port, 75*time.Millisecond)
		client.ask(`game.join("127.0.0.1", %d)`, link.port)
		client.await(fmt.Sprintf("[%d]", knight), "sync.get_controlled()")
		client.ask("heard()")
		return link, client.ask("game.multiplayer.get_unique_id()")
	}
	agree := func(clients ...*puppet) {
		t.Helper()
		for _, client := range clients {
			client.await(server.ask("everything()"), "everything()")
		}
	}
	// The ogre is actor 1, and the knights are 2 and 3.
	const act = `[game.smite(), world.read(%d, "Mana"), world.can_act(%[1]d, "Smite", 1).outcome == world.COOLDOWN]`

	t.Log("An act shows while nothing can pass, and is not heard again when the server agrees.")
	annsLink, _ := join(ann, 2)
	annsLink.Lock()
	assert.Equal(t, "[0, 30.0, true]", ann.ask(act, 2))
	assert.Equal(t, "ability_used 2 Smite 1, pool_changed 2 Mana 30.0", ann.ask("heard()"))
	assert.Equal(t, "50.0", server.ask(`world.read(2, "Mana")`))
	annsLink.Unlock()
	server.await("30.0", `world.read(2, "Mana")`)
	agree(ann)
	assert.Equal(t, "pool_changed 1 Health "+server.ask(`world.read(1, "Health")`), ann.ask("heard()"))

	t.Log("A client joins late, and its node has the ogre as the ogre is now.")
	bobsLink, bobsID := join(bob, 3)
	agree(ann, bob)
	assert.Equal(t, server.ask(`game.ogre.read("Health")`), bob.ask(`game.ogre.read("Health")`))

	t.Log("An act crosses a stun on the way, and is undone.")
	bobsLink.Lock()
	server.ask(`world.apply("Stunned", 3, 2)`)
	assert.Equal(t, "[0, 30.0, true]", bob.ask(act, 3))
	bobsLink.Unlock()
	bob.await("50.0", `world.read(3, "Mana")`)
	assert.Equal(t, "ability_used 3 Smite 1, pool_changed 3 Mana 30.0, effect_applied 3 Stunned 2, pool_changed 3 Mana 50.0, act_refused 3 Smite "+
		bob.ask("world.BLOCKED"), bob.ask("heard()"))
	server.ask(`world.remove("Stunned", 3)`)
	bob.await("0", `world.can_act(3, "Smite", 1).outcome`)

	t.Log("A hidden knight's hit has no source, and the knight comes back whole.")
	server.ask(`[world.move(2, Vector3(900, 0, 0)), world.move(3, Vector3(0, 0, 0)), fog.update(world, sync, %s, 3)]`, bobsID)
	server.ask(`[world.deal(5, 2), world.deal(7, 1, 2)]`)
	bob.await(server.ask(`world.read(1, "Health")`), `world.read(1, "Health")`)
	assert.Equal(t, "[1, 3]", bob.ask("world.get_actors()"))
	assert.NotContains(t, bob.ask("heard()"), "pool_changed 2")
	server.ask(`[world.move(2, Vector3(9, 0, 0)), fog.update(world, sync, %s, 3)]`, bobsID)
	agree(ann, bob)

	t.Log("A client leaves, and comes back with a character that the server mends.")
	bob.ask("game.multiplayer.multiplayer_peer.close()")
	ann.await("[1, 2]", "world.get_actors()")
	join(bob, 4)
	bob.ask("sync.bring(character(9000))")
	bob.await("[4, 5]", "sync.get_controlled()")
	agree(ann, bob)
	assert.Equal(t, "30.0", ann.ask(`world.read(5, "Power")`))

	t.Log("A restore and a hot reload reach both clients.")
	server.ask(`[save("user://save"), world.destroy(5), world.heal(9, 1)]`)
	agree(ann, bob)
	server.ask(`restore("user://save")`)
	agree(ann, bob)
	assert.Equal(t, "true", server.ask(`add_to_rules("stat Luck default 7")`))
	ann.await(`["synced", "restored", "reloaded"]`, "changes")
	bob.await(`["synced", "synced", "restored", "reloaded"]`, "changes")
	assert.Equal(t, "[7.0, [4, 5]]", bob.ask(`[game.ogre.read("Luck"), sync.get_controlled()]`))

	assert.Equal(t, []string{"actor 0 hits the ogre for 7"}, bob.quit())
	ann.await("[1, 2]", "world.get_actors()")
	hits := ann.quit()
	assert.Len(t, hits, 2)
	assert.Equal(t, hits, server.quit())
}
