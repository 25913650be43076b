package corpus

// citmCatalog is the type of citm_catalog, the programme of a concert hall.
type citmCatalog struct {
	AreaNames                map[int64]string    `json:"areaNames"`
	AudienceSubCategoryNames map[int64]string    `json:"audienceSubCategoryNames"`
	BlockNames               map[int64]string    `json:"blockNames"`
	Events                   map[int64]citmEvent `json:"events"`
	Performances             []citmPerformance   `json:"performances"`
	SeatCategoryNames        map[int64]string    `json:"seatCategoryNames"`
	SubTopicNames            map[int64]string    `json:"subTopicNames"`
	SubjectNames             map[int64]string    `json:"subjectNames"`
	TopicNames               map[int64]string    `json:"topicNames"`
	TopicSubTopics           map[int64][]int64   `json:"topicSubTopics"`
	VenueNames               map[string]string   `json:"venueNames"`
}

type citmEvent struct {
	Description any     `json:"description"`
	ID          int64   `json:"id"`
	Logo        *string `json:"logo"`
	Name        string  `json:"name"`
	SubTopicIDs []int64 `json:"subTopicIds"`
	SubjectCode any     `json:"subjectCode"`
	Subtitle    any     `json:"subtitle"`
	TopicIDs    []int64 `json:"topicIds"`
}

type citmPerformance struct {
	EventID        int64              `json:"eventId"`
	ID             int64              `json:"id"`
	Logo           *string            `json:"logo"`
	Name           any                `json:"name"`
	Prices         []citmPrice        `json:"prices"`
	SeatCategories []citmSeatCategory `json:"seatCategories"`
	SeatMapImage   any                `json:"seatMapImage"`
	Start          int64              `json:"start"`
	VenueCode      string             `json:"venueCode"`
}

type citmPrice struct {
	Amount                int   `json:"amount"`
	AudienceSubCategoryID int64 `json:"audienceSubCategoryId"`
	SeatCategoryID        int64 `json:"seatCategoryId"`
}

type citmSeatCategory struct {
	Areas          []citmArea `json:"areas"`
	SeatCategoryID int64      `json:"seatCategoryId"`
}

type citmArea struct {
	AreaID   int64   `json:"areaId"`
	BlockIDs []int64 `json:"blockIds"`
}
