//go:build unix

// Package postgres runs a temporary PostgreSQL cluster on a loopback port, for tests and benchmarks.
package postgres

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
)

// A Server is a running cluster.
type Server struct {
	// URL is the connection string.
	URL string

	binDirectory, directory string
	credential              *syscall.Credential // nil unless this process is root
}

// Start creates and starts a cluster. The caller must call Stop.
func Start() (*Server, error) {
	candidates, _ := filepath.Glob("/usr/lib/postgresql/*/bin/pg_ctl") // Debian keeps it off the PATH
	if path, err := exec.LookPath("pg_ctl"); err == nil {
		candidates = append(candidates, path)
	}
	if len(candidates) == 0 {
		return nil, errors.New("pg_ctl was not found; install PostgreSQL")
	}
	directory, err := os.MkdirTemp("", "webmcp-postgres")
	if err != nil {
		return nil, err
	}
	s := &Server{binDirectory: filepath.Dir(candidates[len(candidates)-1]), directory: directory}
	if err := s.start(); err != nil {
		return nil, errors.Join(err, s.Stop())
	}
	return s, nil
}

func (s *Server) start() error {
	if os.Geteuid() == 0 { // PostgreSQL refuses to run as root
		account, err := user.Lookup("nobody")
		if err != nil {
			return err
		}
		uid, _ := strconv.Atoi(account.Uid)
		gid, _ := strconv.Atoi(account.Gid)
		s.credential = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
		if err := os.Chown(s.directory, uid, gid); err != nil {
			return err
		}
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	port := listener.Addr().(*net.TCPAddr).Port
	listener.Close()
	s.URL = fmt.Sprintf("postgres://webmcp@127.0.0.1:%d/postgres?sslmode=disable", port)
	if err := s.run("initdb", "--no-sync", "--auth=trust", "--username=webmcp", "--locale=C"); err != nil {
		return err
	}
	options := fmt.Sprintf("-p %d -c listen_addresses=127.0.0.1 -c unix_socket_directories=", port)
	return s.run("pg_ctl", "start", "--log=server.log", "--options="+options)
}

// Restart stops the server at once, as a crash would, and waits until it has recovered.
func (s *Server) Restart() error {
	return s.run("pg_ctl", "restart", "--log=server.log", "--mode=immediate")
}

// Stop stops the server and removes its files.
func (s *Server) Stop() error {
	return errors.Join(s.run("pg_ctl", "stop", "--mode=immediate"), os.RemoveAll(s.directory))
}

func (s *Server) run(program string, arguments ...string) error {
	cmd := exec.Command(filepath.Join(s.binDirectory, program), arguments...)
	cmd.Dir = s.directory
	cmd.Env = append(os.Environ(), "PGDATA="+filepath.Join(s.directory, "data"))
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: s.credential}
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}
