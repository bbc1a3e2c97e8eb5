package hatetris

import (
	"bufio"
	"bytes"
	"compress/gzip"
	_ "embed" // for the trained network
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

// lineValue is what one line is worth in the network's output.
const lineValue = 4096

// Network is the learned evaluation: it estimates how long play can last on a well.
type Network struct {
	rows     [featureCount]units
	version1 bool // it has no more than that version holds, and keeps its name
}

func (n *Network) score(w *well, lines int32) int64 {
	return int64(lines)*lineValue + int64(n.value(w))
}

// holeShy suits a network to enemies that deal only S and Z, which it was not
// trained against: left alone, it soon loses to them.
type holeShy struct{ *Network }

func (h holeShy) score(w *well, lines int32) int64 {
	const holeCost = 8 * lineValue
	return h.Network.score(w, lines) - holeCost*int64(w.holes(w.height()))
}

// String names the network by a checksum of its weights.
func (n *Network) String() string {
	return fmt.Sprintf("learned %08x", crc32.ChecksumIEEE(n.appendWeights(nil)))
}

// weights yields those that are stored, in order. Version 1 has half the units, and no inputs by level.
func (n *Network) weights(yield func(*int16) bool) {
	inputs, half := featureCount, hidden/2
	if n.version1 {
		inputs, half = levelInputs, hidden/4
	}
	for f := range inputs {
		for i := range 2 * half {
			if !yield(&n.rows[f][i/half*hidden/2+i%half]) {
				return
			}
		}
	}
}

// A stored network is a gzip of the magic, a version byte, and the weights as
// varints in multiples of weightStep.
const (
	networkMagic   = "rensa hatetris network\n"
	networkVersion = 2
	weightShift    = 3
	weightStep     = 1 << weightShift
)

//go:embed network.bin
var trainedNetwork []byte

// TrainedNetwork returns the embedded network, which [Training] reproduces.
func TrainedNetwork() (*Network, error) { return ParseNetwork(trainedNetwork) }

func (n *Network) appendWeights(data []byte) []byte {
	for weight := range n.weights {
		data = binary.AppendVarint(data, (int64(*weight)+weightStep/2)>>weightShift)
	}
	return data
}

// MarshalBinary returns what [ParseNetwork] reads. It rounds the weights.
func (n *Network) MarshalBinary() ([]byte, error) {
	var stored bytes.Buffer
	zip := gzip.NewWriter(&stored)
	version := byte(networkVersion)
	if n.version1 {
		version = 1
	}
	_, err := zip.Write(n.appendWeights(append([]byte(networkMagic), version)))
	if err = errors.Join(err, zip.Close()); err != nil {
		return nil, err
	}
	return stored.Bytes(), nil
}

// ParseNetwork reads a stored network.
func ParseNetwork(stored []byte) (*Network, error) {
	errForeign := errors.New("not a network as `rensa hatetris train` writes it")
	zip, err := gzip.NewReader(bytes.NewReader(stored))
	if err != nil {
		return nil, errForeign
	}
	data := bufio.NewReader(zip)
	header := make([]byte, len(networkMagic)+1)
	if _, err := io.ReadFull(data, header); err != nil || !bytes.HasPrefix(header, []byte(networkMagic)) {
		return nil, errForeign
	}
	version := header[len(networkMagic)]
	if version < 1 || version > networkVersion {
		return nil, fmt.Errorf("network version %d is not one of this program's, 1 to %d", version, networkVersion)
	}
	n := &Network{version1: version == 1}
	for weight := range n.weights {
		steps, err := binary.ReadVarint(data)
		if err != nil {
			return nil, fmt.Errorf("damaged network: %w", err)
		}
		*weight = int16(steps * weightStep)
	}
	if _, err := data.ReadByte(); !errors.Is(err, io.EOF) {
		return nil, errors.New("damaged network: wrong length or checksum")
	}
	return n, nil
}
