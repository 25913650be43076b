package corpus

import (
	"strings"

	"github.com/taut/taut/internal/measure/fake"
)

var (
	chineseWords = strings.Fields(`我们 喜欢 旅行 摄影 音乐 阅读 美食 运动 电影 城市 工作 生活 朋友 周末 学习 设计
		工程师 产品 数据 服务 订单 会员 新华 人民 中山 长江 的 和 在 是 每天 已经 非常 互联网`)
	familyNames = strings.Fields("王 李 张 刘 陈 杨 黄 赵 周 吴 欧阳")
	givenNames  = strings.Fields("伟 芳 娜 敏 静 磊 秀英 建华 子涵 雨桐 浩然")
)

func chineseWord(f *fake.Faker) string { return fake.Pick(f, chineseWords...) }

func chineseName(f *fake.Faker) string {
	return fake.Pick(f, familyNames...) + fake.Pick(f, givenNames...)
}

func chineseSentence(f *fake.Faker) string {
	return strings.Join(fake.List(f, 5, 16, func() string { return chineseWord(f) }), "") + "。"
}
