package hatetris

import (
	"bytes"
	"compress/gzip"
	"math/bits"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

var loadTrained = sync.OnceValues(TrainedNetwork)

func trained(tb testing.TB) *Network {
	network, err := loadTrained()
	require.NoError(tb, err)
	return network
}

func TestTheValueKernelMatchesThePortableOne(t *testing.T) {
	random, network := rand.New(rand.NewPCG(7, 8)), new(Network)
	for weight := range network.weights {
		*weight = int16(random.IntN(4001) - 2000)
	}
	for _, w := range testWells(5000) {
		require.Equal(t, network.valuePortable(&w), network.value(&w), "of %v", w)
	}
}

func TestTheTrainingKernelsMatchThePortableOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	rows, wantRows := new([featureCount]exactUnits), new([featureCount]exactUnits)
	for _, w := range testWells(500) {
		var (
			direction, sums, wantSums exactUnits
			rates                     [maxActive]float32
		)
		for i := range direction {
			direction[i] = float32(random.NormFloat64() * 100)
		}
		for i := range rates {
			rates[i] = random.Float32()
		}
		active := w.features(new([maxActive]feature))
		nudge(rows, active, &rates, &direction)
		nudgePortable(wantRows, active, &rates, &direction)
		sum(rows, active, &sums)
		sumPortable(wantRows, active, &wantSums)
		require.Equal(t, wantSums, sums)
	}
	require.True(t, *rows == *wantRows)
}

func TestSpreadFillsExactlyTheSeededRuns(t *testing.T) {
	for free := range uint16(fullRow + 1) {
		for seeds := free; seeds != 0; seeds = (seeds - 1) & free {
			want := seeds
			for range Columns {
				want |= (want<<1 | want>>1) & free
			}
			if got := spread(seeds, free); got != want {
				t.Fatalf("spread(%010b, %010b) = %010b", seeds, free, got)
			}
		}
	}
}

func TestSurveyFindsTheFloorAndShelf(t *testing.T) {
	w := picture(`##......## ####..#### ##....#### ###..##### #.#######.`)
	floor, shelf := w.survey(w.height())
	require.Equal(t, []int{1, 3}, []int{floor, shelf})
	require.Equal(t, 4+8+6+8, w.tidyCells())
}

func TestSurveyMatchesAPlainFlood(t *testing.T) {
	for _, w := range testWells(5000) {
		wantFloor, wantShelf := w.height(), -1
		for open := uint16(fullRow); wantFloor > 0 && open&^w[wantFloor-1] != 0; wantFloor-- {
			free := fullRow ^ w[wantFloor-1]
			if open = spread(open&free, free); bits.OnesCount16(open) <= 2 {
				wantShelf = max(wantShelf, wantFloor-1)
			}
		}
		floor, shelf := w.survey(w.height())
		require.Equal(t, []int{wantFloor, max(wantShelf, wantFloor-1)}, []int{floor, shelf}, "of %v", w)
	}
}

// The assembly does not check its indexes.
func TestFeaturesAreInRange(t *testing.T) {
	for _, w := range testWells(5000) {
		require.Less(t, int(slices.Max(w.features(new([maxActive]feature)))), featureCount)
	}
}

// fitted shows a learner the samples in turn, as a training would, and returns its values.
func fitted(samples ...sample) func(*well) int32 {
	const steps = 6000
	l := newLearner(rand.New(rand.NewPCG(1, 1)))
	for i := range steps {
		if i%100 == 0 {
			l.forget(0.5)
		}
		l.fit(&samples[i%len(samples)], 0.03*float32(steps-i)/steps)
	}
	return func(w *well) int32 { return l.value(w.features(new([maxActive]feature)), new(exactUnits)) }
}

func TestFittingReachesTheTargets(t *testing.T) {
	var samples []sample
	for i, w := range testWells(10) {
		samples = append(samples, sample{w, int32(i * lineValue)})
	}
	value := fitted(samples...)
	for _, s := range samples {
		require.InDelta(t, s.Target, value(&s.Well), lineValue/10)
	}
}

func TestAValueSettlesNearTheBetterOfItsTargets(t *testing.T) {
	w := testWells(2)[1]
	require.InDelta(t, 1.75*lineValue, fitted(sample{w, 0}, sample{w, 2 * lineValue})(&w), lineValue/10)
}

func TestStoredNetworks(t *testing.T) {
	released, err := os.ReadFile("testdata/network-7d56a31.bin")
	require.NoError(t, err)
	old, err := ParseNetwork(released)
	require.NoError(t, err)
	require.Equal(t, "learned cd477f05", old.String(), "the name that 7d56a31 printed")
	var values []int32
	for _, rows := range []string{``, `###....### ####..####`, `#......... ##......## ####..#### .########. ########.#`} {
		w := picture(rows)
		values = append(values, old.value(&w))
	}
	require.Equal(t, []int32{1952, 24240, 22960}, values, "the values that 7d56a31 gave")

	require.Equal(t, "learned 61f793bf", trained(t).String(), "the name in the manual")
	stored, err := trained(t).MarshalBinary()
	require.NoError(t, err)
	back, err := ParseNetwork(stored)
	require.NoError(t, err)
	require.True(t, *back == *trained(t))

	var newer bytes.Buffer
	zip := gzip.NewWriter(&newer)
	_, err = zip.Write([]byte(networkMagic + "\x03"))
	require.NoError(t, err)
	require.NoError(t, zip.Close())
	for want, bad := range map[string][]byte{
		"not a network": []byte("holes = 1"),
		"version 3":     newer.Bytes(),
		"damaged":       stored[:len(stored)/2],
		"checksum":      append(slices.Clone(stored[:len(stored)-8]), "12345678"...),
	} {
		_, err := ParseNetwork(bad)
		require.ErrorContains(t, err, want)
	}
}
