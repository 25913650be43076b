package corpus

// canada is the type of canada_geometry, a border in GeoJSON.
type canada struct {
	Type     string       `json:"type"`
	Features []geoFeature `json:"features"`
}

type geoFeature struct {
	Type       string        `json:"type"`
	Properties geoProperties `json:"properties"`
	Geometry   geoPolygon    `json:"geometry"`
}

type geoProperties struct {
	Name string `json:"name"`
}

type geoPolygon struct {
	Type        string         `json:"type"`
	Coordinates [][][2]float64 `json:"coordinates"`
}
