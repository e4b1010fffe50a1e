package main

import (
	"bytes"
	"net"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// A relay passes datagrams between one client and a server on this machine, each after a delay.
type relay struct {
	port int
	// Nothing passes while the relay is locked.
	sync.Mutex
}

type datagram struct {
	due  time.Time
	send func()
}

func startRelay(t *testing.T, serverPort int, delay time.Duration) *relay {
	loopback := net.IPv4(127, 0, 0, 1)
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: loopback})
	require.NoError(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	server := &net.UDPAddr{IP: loopback, Port: serverPort}
	r, queue := &relay{port: socket.LocalAddr().(*net.UDPAddr).Port}, make(chan datagram, 1<<12)
	go func() {
		defer close(queue)
		var client *net.UDPAddr
		for buffer := make([]byte, 1<<16); ; {
			size, from, err := socket.ReadFromUDP(buffer)
			if err != nil {
				return
			}
			data, to := bytes.Clone(buffer[:size]), client
			if from.Port != server.Port {
				client, to = from, server
			}
			queue <- datagram{time.Now().Add(delay), func() { _, _ = socket.WriteToUDP(data, to) }} // ENet sends again what is lost.
		}
	}()
	go func() {
		for each := range queue {
			time.Sleep(time.Until(each.due))
			r.Lock()
			each.send()
			r.Unlock()
		}
	}()
	return r
}
