package internal_test

import (
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// mustInline lists, by package, the functions that are only fast where they are inlined.
// The compiler allows each a cost of 80, and several are just under that.
var mustInline = map[string]string{
	"internal/kernel/mem": `Add At Load8 Load16 Load32 Load64 Store8 Store16 Store32 Store64 Copy32 Copy64 Overlap32
		Bytes String TrustedString StringOf BytesOf Data StringData Elements Index Next EmptySlice
		Put4 Put8 Unpack Pack Ref.Pointer`,
	"internal/kernel/word":      `TrailingZeros`,
	"internal/kernel/bufpool":   `Output.Reserve Output.Shrink`,
	"internal/kernel/plancache": `home`,
	"internal/kernel/number":    `EightDigits Narrow putLeading spread triple digitBits fold foldFirst nonDigits skipDigits`,
	"internal/kernel/simd": `Index Escape CopyText PackVarints UnpackVarints Lexer.Lex CanLex CutRune
		Gather PutShortVarint Zigzag Unzigzag VarintForm.Size VarintForm.LoadVarint VarintForm.StoreVarint`,
	"internal/kernel/slab": `Slab.Full Slab.Take Slab.New Slab.takeOr Group.Slab Group.slabOr Group.Start Group.Finish
		Group.HasRoom Group.ShortString Group.String Group.HasBox Group.ShortBox Window.Cut MapKind.Fit Blocks.Take`,

	"internal/json/scan": `Text.Byte Text.Bytes Text.Word Text.Await Text.HopSpace Text.HopPlain hop
		Text.SkipSpace Text.SkipKey Text.SkipNumber Text.Release Key.HeadIs Key.TailIs KeyHash hex4`,
	"internal/json/decode": `object.at object.home`,
	"internal/json/encode": `Encoder.Room Encoder.Byte Encoder.Pair Encoder.Text4 Encoder.Text8 Encoder.Null Encoder.Bool
		Encoder.Int Encoder.Uint Encoder.Float32 Encoder.Float64 Encoder.Enter Encoder.Leave Encoder.Omits
		plan.Elem plan.Encode plan.Field`,

	"internal/proto/wire": `TextChecker.Covers`,
	"internal/proto/decode": `Decoder.Peek Decoder.Fixed32 Decoder.Fixed64 Decoder.QuickText Decoder.QuickRawText Decoder.Cut
		Decoder.BoolCells Decoder.NumberCells Decoder.StringCells Decoder.Rest Decoder.repeatsAt Plan.Field storeVarint`,
	"internal/proto/encode": `Encoder.Reserve Encoder.Tag Encoder.Bool Encoder.Fixed32 Encoder.Fixed64 Encoder.IsSmall
		Encoder.Small Encoder.IsShort Encoder.checkLater Encoder.medium copyWords copyUpTo8 copyUpTo3
		Marshal Append deliver PutVarint Field.Member Plan.Child Plan.Field Plan.Size VarintSize WithLength`,
	"internal/proto/equal": `differ8 SameFloat Plan.Field Plan.Child Step.Member Step.HasAnyMember`,
	"internal/proto/clone": `Plan.Field Plan.Child Step.Member Step.Choose`,
	"proto/tautimpl":       `Zigzag Unzigzag View SameFloat VarintSize WithLength PutByte PutBool PutFixed32 PutFixed64 PutVarint CopyShort CopyLong StartsIn`,

	"internal/hessian/wire": `Form.Number DoubleOf MillisOf PutCode put isASCII32`,
	"internal/hessian/decode": `input.has input.hasObject input.hasShortText input.isASCII input.cut input.textHead
		definition.bindingTo definition.bindingOr`,
	"internal/hessian/encode": `Encoder.Reserve Encoder.Bool Encoder.Int Encoder.Long Encoder.Double Encoder.Date
		Encoder.IsWords Encoder.Word Encoder.Copied Encoder.Field Encoder.Map Encoder.Pointer Encoder.Slice`,

	"flatmap": `isUsual tail fold sameBody hasher.body hasher.finish store.tableFor table.at bucket.match bucket.ref recordLog.at`,
}

// withGeneratedCode are packages that have some. It can only inline the methods that the
// inline.go of tautjson, tautimpl or tauthessian calls.
var withGeneratedCode = []string{"internal/testkit/jsontest", "internal/testkit/testpb/pb3", "hessian"}

var (
	canInline = regexp.MustCompile(`(?m)^(\S+)/[^/]+\.go:\d+:\d+: can inline ([^\s\[]+)(\[?)`)
	call      = regexp.MustCompile(`(?m)\((\S+(?:_gen|_gen_test|_taut\.pb)\.go:\d+)\)\s+CALL\s+` + module + `([^\s\[]+?)(?:\[.*)?\(SB\)`)
	// unstarred turns (*Text).Byte into Text.Byte.
	unstarred = strings.NewReplacer("(*", "", ")", "")
)

func TestHotFunctionsInline(t *testing.T) {
	if testing.Short() || runtime.GOARCH != "amd64" || runtime.GOOS == "windows" {
		t.Skip("calls the go command, and expects the costs of amd64 and the paths of Unix")
	}
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	folders := slices.Sorted(maps.Keys(mustInline))
	generated := compile(t, []string{"-test", "-gcflags=-m -S"}, withGeneratedCode)
	inlinable := map[string]bool{}
	for _, m := range canInline.FindAllStringSubmatch(compile(t, []string{"-gcflags=-m"}, folders)+generated, -1) {
		folder, name := path.Clean(strings.TrimPrefix(m[1], root+"/")), unstarred.Replace(m[2])
		if isGeneric := m[3] != ""; isGeneric { // which is reported where it is used, as mem.At[int]
			name = strings.TrimPrefix(name, path.Base(folder)+".")
		}
		inlinable[folder+"."+name] = true
	}
	listed := map[string]bool{}
	for _, folder := range folders {
		for name := range strings.FieldsSeq(mustInline[folder]) {
			if listed[folder+"."+name] = true; !inlinable[folder+"."+name] {
				t.Errorf("%s.%s is gone, or does not inline: go build -gcflags=-m=2 ./%[1]s says why", folder, name)
			}
		}
	}
	calls := call.FindAllStringSubmatch(generated, -1)
	if len(calls) == 0 {
		t.Error("found no generated code")
	}
	for _, m := range calls {
		if name := unstarred.Replace(m[2]); listed[name] {
			t.Errorf("%s calls %s, which inline.go may lack", m[1], name)
			delete(listed, name) // to say so once
		}
	}
}

// compile returns what the compiler prints about the packages in folders.
func compile(t *testing.T, flags, folders []string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"list", "-export", "-tags=", "-trimpath=false"}, flags...)...)
	cmd.Dir = ".."
	for _, folder := range folders {
		cmd.Args = append(cmd.Args, "./"+folder)
		// go test keeps a result until a file changes that the test itself has looked at.
		if _, err := os.ReadDir(filepath.Join(cmd.Dir, folder)); err != nil {
			t.Fatal(err)
		}
	}
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%.2000s", err, out)
	}
	return string(out)
}
