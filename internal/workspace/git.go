package workspace

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A gitFolder is a folder as it was in a commit. One `git cat-file` serves it, and is asked only for what
// is opened. Names go to its stdin, where none can be an option. An entry's size is known once it is opened.
type gitFolder struct {
	commit   string
	process  *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
	stderr   bytes.Buffer

	mutex   sync.Mutex
	folders map[string][]gitEntry // sorted by name
	unread  int64                 // how much of the last answer is still to come, with the newline that ends it
	failure error                 // once set, every request fails
}

// A gitObject has no kind if it was not found.
type gitObject struct {
	id, kind string
	size     int64
}

func gitCommand(folder string, args ...string) *exec.Cmd {
	cmd := exec.Command("git", append([]string{"-C", folder}, args...)...)
	if os.Getenv("GIT_WORK_TREE") == "" { // a hook may get GIT_DIR alone, which makes git take any folder for the top
		cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_DIR=") })
	}
	return cmd
}

// openRevision returns a folder of a work tree as it was in that revision. The caller must close it.
func openRevision(folder, revision string) (*gitFolder, error) {
	g := &gitFolder{process: gitCommand(folder, "cat-file", "--batch", "--follow-symlinks"), folders: map[string][]gitEntry{}}
	if err := g.start(); errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("it is no folder, and there is no `git` on the PATH to read a revision with; install Git, or give a folder that holds the old project")
	} else if err != nil {
		return nil, err
	}
	if named := g.ask(revision); named.kind != "" {
		g.commit = g.ask(named.id + "^{commit}").id
	}
	if g.commit != "" {
		return g, nil
	}
	if err := g.close(); err != nil {
		return nil, fmt.Errorf("it is no folder, and %w; give a revision of the project's repository, or a folder that holds the old project", err)
	}
	shallow, _ := gitCommand(folder, "rev-parse", "--is-shallow-repository").Output() // it only refines the message
	if string(bytes.TrimSpace(shallow)) == "true" {
		return nil, errors.New("it is no folder, and no commit of this shallow clone; get a branch with `git fetch --depth=1 origin BRANCH` " +
			"and pass FETCH_HEAD, or get the history with `git fetch --unshallow`")
	}
	return nil, errors.New("it is no folder, and no commit that Git knows; check the name, or fetch it first")
}

func (g *gitFolder) start() error {
	requests, inErr := g.process.StdinPipe()
	answers, outErr := g.process.StdoutPipe()
	if err := cmp.Or(inErr, outErr); err != nil {
		return err
	}
	g.requests = requests
	g.answers = bufio.NewReader(answers)
	g.process.Stderr = &g.stderr
	return g.process.Start()
}

// close ends git, and returns why any request failed. It may be called again.
func (g *gitFolder) close() error {
	_ = g.requests.Close() // git ends at the end of its input
	_, _ = io.Copy(io.Discard, g.answers)
	_ = g.process.Wait() // only a failed request matters
	if said, _, _ := strings.Cut(strings.TrimSpace(g.stderr.String()), "\n"); g.failure != nil && said != "" {
		return fmt.Errorf("git says %q", strings.TrimSpace(said))
	}
	return g.failure
}

// ask returns an object. Until the next request, a [gitFile] can read its content.
func (g *gitFolder) ask(name string) gitObject {
	if g.failure != nil || strings.ContainsAny(name, "\r\n") {
		return gitObject{}
	}
	object, err := g.exchange(name)
	if err != nil {
		g.failure = fmt.Errorf("git stopped answering (%w)", err)
		return gitObject{}
	}
	return object
}

func (g *gitFolder) exchange(name string) (gitObject, error) {
	if _, err := io.CopyN(io.Discard, g.answers, g.unread); err != nil {
		return gitObject{}, err
	}
	g.unread = 0
	if _, err := fmt.Fprintln(g.requests, name); err != nil {
		return gitObject{}, err
	}
	line, err := g.answers.ReadString('\n')
	if err != nil || line == name+" missing\n" || line == name+" ambiguous\n" {
		return gitObject{}, err
	}
	// The line is "ID KIND SIZE", or for a link that leads to nothing in the commit, "WHY SIZE".
	header := strings.Split(strings.TrimSpace(line), " ")
	size, err := strconv.ParseUint(header[len(header)-1], 10, 62)
	if err != nil {
		return gitObject{}, err
	}
	g.unread = int64(size) + int64(len("\n"))
	if len(header) != 3 {
		return gitObject{}, nil
	}
	return gitObject{id: header[0], kind: header[1], size: int64(size)}, nil
}

// read asks by id where it can, since for a path git unpacks every folder above it again.
func (g *gitFolder) read(name string) (gitObject, error) {
	entry, err := g.find(name)
	if err != nil {
		return gitObject{}, err
	}
	object := g.ask(entry.id)
	if object.kind == "" && g.failure == nil {
		g.failure = fmt.Errorf("the repository lacks the content of %s; fetch it again", name)
	}
	return object, g.failure
}

// find follows links.
func (g *gitFolder) find(name string) (gitEntry, error) {
	request := g.commit + ":./"
	if name != "." {
		entries, err := g.list(path.Dir(name))
		i, isListed := slices.BinarySearchFunc(entries, path.Base(name), func(e gitEntry, name string) int { return strings.Compare(e.name, name) })
		if !isListed {
			return gitEntry{}, cmp.Or(err, fs.ErrNotExist)
		}
		if entries[i].mode != fs.ModeSymlink {
			return entries[i], nil
		}
		request += name
	}
	switch object := g.ask(request); object.kind {
	case "tree":
		return gitEntry{name: path.Base(name), id: object.id, mode: fs.ModeDir}, nil
	case "blob":
		return gitEntry{name: path.Base(name), id: object.id}, nil
	}
	return gitEntry{}, cmp.Or(g.failure, fs.ErrNotExist)
}

// gitModes has the modes of a tree's entries that are no plain files.
var gitModes = map[string]fs.FileMode{"40000": fs.ModeDir, "120000": fs.ModeSymlink, "160000": fs.ModeIrregular}

func (g *gitFolder) list(name string) ([]gitEntry, error) {
	if entries, isKnown := g.folders[name]; isKnown {
		return entries, nil
	}
	if entry, err := g.find(name); err == nil && entry.mode == fs.ModeIrregular {
		return nil, errors.New("it is in a submodule")
	}
	tree, err := g.read(name)
	if err != nil || tree.kind != "tree" {
		return nil, cmp.Or(err, fs.ErrNotExist)
	}
	content, err := io.ReadAll(&gitFile{folder: g})
	if err != nil {
		return nil, err
	}
	var entries []gitEntry
	idSize := hex.DecodedLen(len(tree.id))
	for rest := content; ; rest = rest[idSize:] { // each is "MODE NAME", a NUL and the id's bytes
		var header []byte
		header, rest, _ = bytes.Cut(rest, []byte{0})
		if len(rest) < idSize {
			break
		}
		mode, entryName, _ := strings.Cut(string(header), " ")
		entries = append(entries, gitEntry{name: entryName, id: hex.EncodeToString(rest[:idSize]), mode: gitModes[mode]})
	}
	slices.SortFunc(entries, func(a, b gitEntry) int { return strings.Compare(a.name, b.name) })
	g.folders[name] = entries
	return entries, nil
}

// Open opens a file, which comes straight from git, so every other call waits until it is closed.
// A folder is read with ReadDir.
func (g *gitFolder) Open(name string) (fs.File, error) {
	g.mutex.Lock()
	object, err := g.read(name)
	if err != nil || object.kind != "blob" {
		g.mutex.Unlock()
		return nil, cmp.Or(err, errors.New("it is not a regular file"))
	}
	return &gitFile{folder: g, info: gitEntry{name: path.Base(name), size: object.size}}, nil
}

func (g *gitFolder) Stat(name string) (fs.FileInfo, error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.find(name)
}

func (g *gitFolder) ReadDir(name string) ([]fs.DirEntry, error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	entries, err := g.list(name)
	listed := make([]fs.DirEntry, len(entries))
	for i, entry := range entries {
		listed[i] = fs.FileInfoToDirEntry(entry)
	}
	return listed, err
}

type gitEntry struct {
	name, id string
	mode     fs.FileMode
	size     int64
}

func (e gitEntry) Name() string       { return e.name }
func (e gitEntry) Size() int64        { return e.size }
func (e gitEntry) Mode() fs.FileMode  { return e.mode }
func (e gitEntry) ModTime() time.Time { return time.Time{} }
func (e gitEntry) IsDir() bool        { return e.mode.IsDir() }
func (e gitEntry) Sys() any           { return nil }

// A gitFile reads the content of a folder's last answer.
type gitFile struct {
	folder *gitFolder // nil once closed
	info   gitEntry
}

func (f *gitFile) Read(p []byte) (int, error) {
	g := f.folder
	if g == nil {
		return 0, fs.ErrClosed
	}
	left := g.unread - int64(len("\n"))
	if left == 0 {
		return 0, io.EOF
	}
	n, err := g.answers.Read(p[:min(int64(len(p)), left)])
	g.unread -= int64(n)
	if err != nil {
		g.failure = fmt.Errorf("git stopped answering (%w)", err)
	}
	return n, g.failure
}

func (f *gitFile) Stat() (fs.FileInfo, error) { return f.info, nil }

func (f *gitFile) Close() error {
	if f.folder != nil {
		f.folder.mutex.Unlock()
		f.folder = nil
	}
	return nil
}
