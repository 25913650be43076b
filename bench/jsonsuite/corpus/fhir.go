package corpus

import "time"

// fhirBundle is the type of synthea_fhir, a synthetic patient's health record.
// Its fields are in alphabetical order, which the document's keys are not.
type fhirBundle struct {
	Entry        []fhirEntry `json:"entry"`
	ResourceType string      `json:"resourceType"`
	Type         string      `json:"type"`
}

type fhirEntry struct {
	FullURL  string        `json:"fullUrl"`
	Request  fhirRequest   `json:"request"`
	Resource *fhirResource `json:"resource"`
}

type fhirRequest struct {
	Method string `json:"method"`
	URL    string `json:"url"`
}

// fhirResource has the members of every kind of resource. Those of type any
// have another shape in each kind.
type fhirResource struct {
	AbatementDateTime         time.Time            `json:"abatementDateTime"`
	AchievementStatus         *fhirConcept         `json:"achievementStatus"`
	Active                    bool                 `json:"active"`
	Activity                  []fhirActivity       `json:"activity"`
	Address                   []fhirAddress        `json:"address"`
	Addresses                 []fhirReference      `json:"addresses"`
	AuthoredOn                time.Time            `json:"authoredOn"`
	BillablePeriod            *fhirPeriod          `json:"billablePeriod"`
	BirthDate                 string               `json:"birthDate"`
	CareTeam                  []fhirCareTeam       `json:"careTeam"`
	Category                  []fhirConcept        `json:"category"`
	Claim                     *fhirReference       `json:"claim"`
	Class                     *fhirCoding          `json:"class"`
	ClinicalStatus            *fhirConcept         `json:"clinicalStatus"`
	Code                      *fhirConcept         `json:"code"`
	Communication             []fhirCommunication  `json:"communication"`
	Component                 []fhirComponent      `json:"component"`
	Contained                 []fhirContained      `json:"contained"`
	Created                   time.Time            `json:"created"`
	DeceasedDateTime          time.Time            `json:"deceasedDateTime"`
	Description               *fhirConcept         `json:"description"`
	Diagnosis                 []fhirDiagnosis      `json:"diagnosis"`
	DosageInstruction         []fhirDosage         `json:"dosageInstruction"`
	EffectiveDateTime         time.Time            `json:"effectiveDateTime"`
	Encounter                 *fhirReference       `json:"encounter"`
	Extension                 []fhirExtension      `json:"extension"`
	Gender                    string               `json:"gender"`
	Goal                      []fhirReference      `json:"goal"`
	ID                        string               `json:"id"`
	Identifier                []fhirIdentifier     `json:"identifier"`
	Insurance                 []fhirInsurance      `json:"insurance"`
	Insurer                   *fhirReference       `json:"insurer"`
	Intent                    string               `json:"intent"`
	Issued                    time.Time            `json:"issued"`
	Item                      []fhirItem           `json:"item"`
	LifecycleStatus           string               `json:"lifecycleStatus"`
	ManagingOrganization      []fhirReference      `json:"managingOrganization"`
	MaritalStatus             *fhirConcept         `json:"maritalStatus"`
	MedicationCodeableConcept *fhirConcept         `json:"medicationCodeableConcept"`
	MultipleBirthBoolean      bool                 `json:"multipleBirthBoolean"`
	Name                      any                  `json:"name"`
	NumberOfInstances         int                  `json:"numberOfInstances"`
	NumberOfSeries            int                  `json:"numberOfSeries"`
	OccurrenceDateTime        time.Time            `json:"occurrenceDateTime"`
	OnsetDateTime             time.Time            `json:"onsetDateTime"`
	Outcome                   string               `json:"outcome"`
	Participant               []fhirParticipant    `json:"participant"`
	Patient                   *fhirReference       `json:"patient"`
	Payment                   *fhirPayment         `json:"payment"`
	PerformedPeriod           *fhirPeriod          `json:"performedPeriod"`
	Period                    *fhirPeriod          `json:"period"`
	Prescription              *fhirReference       `json:"prescription"`
	PrimarySource             bool                 `json:"primarySource"`
	Priority                  *fhirConcept         `json:"priority"`
	Procedure                 []fhirProcedure      `json:"procedure"`
	Provider                  *fhirReference       `json:"provider"`
	ReasonCode                []fhirConcept        `json:"reasonCode"`
	ReasonReference           []fhirReference      `json:"reasonReference"`
	RecordedDate              time.Time            `json:"recordedDate"`
	Referral                  *fhirReference       `json:"referral"`
	Requester                 *fhirReference       `json:"requester"`
	ResourceType              string               `json:"resourceType"`
	Result                    []fhirReference      `json:"result"`
	Series                    []fhirSeries         `json:"series"`
	ServiceProvider           *fhirReference       `json:"serviceProvider"`
	Started                   time.Time            `json:"started"`
	Status                    string               `json:"status"`
	Subject                   *fhirReference       `json:"subject"`
	SupportingInfo            []fhirSupportingInfo `json:"supportingInfo"`
	Telecom                   []fhirContact        `json:"telecom"`
	Text                      *fhirNarrative       `json:"text"`
	Total                     any                  `json:"total"`
	Type                      any                  `json:"type"`
	Use                       string               `json:"use"`
	VaccineCode               *fhirConcept         `json:"vaccineCode"`
	ValueCodeableConcept      *fhirConcept         `json:"valueCodeableConcept"`
	ValueQuantity             *fhirQuantity        `json:"valueQuantity"`
	VerificationStatus        *fhirConcept         `json:"verificationStatus"`
}

type fhirCoding struct {
	Code    string `json:"code"`
	Display string `json:"display"`
	System  string `json:"system"`
}

type fhirConcept struct {
	Coding []fhirCoding `json:"coding"`
	Text   string       `json:"text"`
}

type fhirReference struct {
	Display   string `json:"display"`
	Reference string `json:"reference"`
}

type fhirPeriod struct {
	End   time.Time `json:"end"`
	Start time.Time `json:"start"`
}

type fhirQuantity struct {
	Code   string  `json:"code"`
	System string  `json:"system"`
	Unit   string  `json:"unit"`
	Value  float64 `json:"value"`
}

type fhirMoney struct {
	Currency string  `json:"currency"`
	Value    float64 `json:"value"`
}

type fhirNarrative struct {
	Div    string `json:"div"`
	Status string `json:"status"`
}

type fhirExtension struct {
	Extension    []fhirExtension `json:"extension"`
	URL          string          `json:"url"`
	ValueAddress *fhirAddress    `json:"valueAddress"`
	ValueCode    string          `json:"valueCode"`
	ValueCoding  *fhirCoding     `json:"valueCoding"`
	ValueDecimal float64         `json:"valueDecimal"`
	ValueString  string          `json:"valueString"`
}

type fhirIdentifier struct {
	System string       `json:"system"`
	Type   *fhirConcept `json:"type"`
	Use    string       `json:"use"`
	Value  string       `json:"value"`
}

type fhirContact struct {
	System string `json:"system"`
	Use    string `json:"use"`
	Value  string `json:"value"`
}

type fhirAddress struct {
	City       string          `json:"city"`
	Country    string          `json:"country"`
	Extension  []fhirExtension `json:"extension"`
	Line       []string        `json:"line"`
	PostalCode string          `json:"postalCode"`
	State      string          `json:"state"`
}

type fhirCommunication struct {
	Language fhirConcept `json:"language"`
}

type fhirParticipant struct {
	Individual *fhirReference `json:"individual"`
	Member     *fhirReference `json:"member"`
	Role       []fhirConcept  `json:"role"`
}

type fhirDiagnosis struct {
	DiagnosisReference fhirReference `json:"diagnosisReference"`
	Sequence           int           `json:"sequence"`
	Type               []fhirConcept `json:"type"`
}

type fhirInsurance struct {
	Coverage fhirReference `json:"coverage"`
	Focal    bool          `json:"focal"`
	Sequence int           `json:"sequence"`
}

type fhirItem struct {
	Adjudication            []fhirAdjudication `json:"adjudication"`
	Category                *fhirConcept       `json:"category"`
	DiagnosisSequence       []int              `json:"diagnosisSequence"`
	Encounter               []fhirReference    `json:"encounter"`
	InformationSequence     []int              `json:"informationSequence"`
	LocationCodeableConcept *fhirConcept       `json:"locationCodeableConcept"`
	Net                     *fhirMoney         `json:"net"`
	ProcedureSequence       []int              `json:"procedureSequence"`
	ProductOrService        fhirConcept        `json:"productOrService"`
	Sequence                int                `json:"sequence"`
	ServicedPeriod          *fhirPeriod        `json:"servicedPeriod"`
}

type fhirAdjudication struct {
	Amount   *fhirMoney  `json:"amount"`
	Category fhirConcept `json:"category"`
}

type fhirContained struct {
	Beneficiary  *fhirReference  `json:"beneficiary"`
	ID           string          `json:"id"`
	Intent       string          `json:"intent"`
	Payor        []fhirReference `json:"payor"`
	Performer    []fhirReference `json:"performer"`
	Requester    *fhirReference  `json:"requester"`
	ResourceType string          `json:"resourceType"`
	Status       string          `json:"status"`
	Subject      *fhirReference  `json:"subject"`
	Type         *fhirConcept    `json:"type"`
}

type fhirCareTeam struct {
	Provider  *fhirReference `json:"provider"`
	Reference string         `json:"reference"`
	Role      *fhirConcept   `json:"role"`
	Sequence  int            `json:"sequence"`
}

type fhirPayment struct {
	Amount fhirMoney `json:"amount"`
}

type fhirActivity struct {
	Detail fhirActivityDetail `json:"detail"`
}

type fhirActivityDetail struct {
	Code     fhirConcept   `json:"code"`
	Location fhirReference `json:"location"`
	Status   string        `json:"status"`
}

type fhirDosage struct {
	AsNeededBoolean bool        `json:"asNeededBoolean"`
	DoseAndRate     []fhirDose  `json:"doseAndRate"`
	Sequence        int         `json:"sequence"`
	Timing          *fhirTiming `json:"timing"`
}

type fhirTiming struct {
	Repeat fhirRepeat `json:"repeat"`
}

type fhirRepeat struct {
	Frequency  int     `json:"frequency"`
	Period     float64 `json:"period"`
	PeriodUnit string  `json:"periodUnit"`
}

type fhirDose struct {
	DoseQuantity fhirQuantity `json:"doseQuantity"`
	Type         fhirConcept  `json:"type"`
}

type fhirSeries struct {
	BodySite          fhirCoding     `json:"bodySite"`
	Instance          []fhirInstance `json:"instance"`
	Modality          fhirCoding     `json:"modality"`
	Number            int            `json:"number"`
	NumberOfInstances int            `json:"numberOfInstances"`
	Started           time.Time      `json:"started"`
	UID               string         `json:"uid"`
}

type fhirInstance struct {
	Number   int        `json:"number"`
	SOPClass fhirCoding `json:"sopClass"`
	Title    string     `json:"title"`
	UID      string     `json:"uid"`
}

type fhirProcedure struct {
	ProcedureReference fhirReference `json:"procedureReference"`
	Sequence           int           `json:"sequence"`
}

type fhirSupportingInfo struct {
	Category       fhirConcept   `json:"category"`
	Sequence       int           `json:"sequence"`
	ValueReference fhirReference `json:"valueReference"`
}

type fhirComponent struct {
	Code          fhirConcept  `json:"code"`
	ValueQuantity fhirQuantity `json:"valueQuantity"`
}
