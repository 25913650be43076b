package corpus

import (
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/taut/taut/bench/protosuite/pb/plainpb"
	"github.com/taut/taut/internal/measure/fake"
)

const requestSize = 375

func newRequest(f *fake.Faker) proto.Message {
	return withComment(f.Words(60, 60), &plainpb.Request{
		UserId:    48213377051,
		RequestId: f.UUID(),
		Session:   f.Hex(32),
		Name:      "Elizabeth Okafor",
		Locale:    "en-GB",
		Address:   "Flat 4, 12 Harbour Road, Bristol BS1 5TY, United Kingdom",
		Client:    "shop-android/7.41.2 (Pixel 8; Android 14)",
		Query:     "gooseneck kettle with temperature control",
	})
}

// newChineseRequest has Chinese in all but the identifiers.
func newChineseRequest(f *fake.Faker) proto.Message {
	const comment = "请在工作日下午六点以后送货，到楼下先打电话。如果家里没有人，可以把包裹放在小区门口的快递柜里，谢谢。"
	return withComment(comment, &plainpb.Request{
		UserId:    48213377051,
		RequestId: f.UUID(),
		Session:   f.Hex(32),
		Name:      "欧阳晓明",
		Locale:    "简体中文",
		Address:   "浙江省杭州市西湖区文三路128号3幢502室",
		Client:    "商城安卓客户端 7.41.2（正式版）",
		Query:     "可以调节温度的细口手冲咖啡壶",
	})
}

// withComment gives r as much of text as brings it to requestSize.
func withComment(text string, r *plainpb.Request) *plainpb.Request {
	for r.Comment = text; proto.Size(r) > requestSize; {
		r.Comment = strings.ToValidUTF8(r.Comment[:len(r.Comment)-1], "")
	}
	r.Comment += strings.Repeat(".", requestSize-proto.Size(r))
	return r
}
