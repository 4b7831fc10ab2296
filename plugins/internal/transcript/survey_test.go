package transcript

import (
	"slices"
	"testing"
)

// The surveys below are fictional.

func answered(line int, speaker, question, text string) Turn {
	return Turn{Line: line, Speaker: speaker, Question: question, Text: text}
}

func question(line int, text string) Turn {
	return Turn{Line: line, Text: text, Question: text, Interviewer: true}
}

func TestSurveys(t *testing.T) {
	const qualtrics = "Status,ResponseId,Q1,Q2,Q3,Q4\nResponse Type,Response ID,How was it?,What went well?,What went badly?,Your name\n" +
		`"{""ImportId"":""status""}","{""ImportId"":""_recordId""}","{""ImportId"":""QID1""}","{""ImportId"":""QID2_TEXT""}",` +
		`"{""ImportId"":""QID3_TEXT""}","{""ImportId"":""QID4_TEXT""}"` + "\n" +
		"Survey Preview,R_0,Good,asdf,asdf,Me\nIP Address,R_1,Better than I had feared,Staff,The queue,Ana Reis\nIP Address,R_2,Bad,Nothing\n"
	check(t, []sample{
		{
			name: "qualtrics.csv", content: qualtrics, notes: []string{"1 row whose Status is a preview"},
			want: []Turn{
				question(2, "What went well?"), answered(5, "R_1", "What went well?", "Staff"), answered(6, "R_2", "What went well?", "Nothing"),
				question(2, "What went badly?"), answered(5, "R_1", "What went badly?", "The queue"),
			},
		},
		{name: "one question.csv", content: qualtrics, options: Options{Columns: Columns{Text: "q3"}}, want: []Turn{
			question(2, "What went badly?"), answered(5, "R_1", "What went badly?", "The queue"),
		}},
		{
			name: "older qualtrics.csv", content: "V1,V2,V3,Q1,Q2,\nResponseID,ResponseSet,Name,Rate us,Tell us why.,\nR_1,Default Response Set,Anonymous,2,It came late,\n",
			want: []Turn{
				question(2, "Tell us why."), answered(3, "R_1", "Tell us why.", "It came late"),
			},
		},
		{
			name:    "surveymonkey.csv",
			content: "Respondent ID,How did you come?,,Anything else?,Postcode\n,Response,Other (please specify),Open-Ended Response,Open-Ended Response\n71,Bus,,Late,AB1\n72,,On foot,,AB2\n",
			want: []Turn{
				question(2, "How did you come? - Other (please specify)"), answered(4, "72", "How did you come? - Other (please specify)", "On foot"),
				question(2, "Anything else?"), answered(3, "71", "Anything else?", "Late"),
			},
		},
		{
			name: "numbered.csv", content: "id,What went wrong for you?\n1,The card never came at all\n",
			want: []Turn{
				question(1, "What went wrong for you?"),
				{Line: 2, Speaker: "Respondent 1", Anonymous: true, Question: "What went wrong for you?", Text: "The card never came at all"},
			},
		},
		{
			name: "a row for each answer.csv", content: "participant,question,answer\nP1,What went well for you?,The staff were very kind\n",
			want: []Turn{
				question(2, "What went well for you?"), answered(2, "P1", "What went well for you?", "The staff were very kind"),
			},
		},
		{name: "coded.csv", content: "speaker,quote,Why does it matter?\nP1,Late.,It shows that nobody tracks cards\n", want: []Turn{said(2, "P1", "", "Late.")}},
		{name: "interview.csv", content: "Sam,How was it?\nAna,It came late\n", err: "line 1: There seems to be no header"},
	})
}

func TestRespondentsKeepTheirLabelsWhenARowGoes(t *testing.T) {
	const header = "Timestamp,What is your email address?,Was it easy?,Which did you use?,What went well?,Please describe any trouble.\n"
	rows := []string{
		"3/5/2026 9:00:01,a@example.com,Neither agree nor disagree,\"The web form, The phone line\",The staff were kind,It came late\n",
		"3/5/2026 9:10:44,b@example.com,Not at all easy,The phone line,It was close by,Fees\n",
		"3/5/2026 9:12:09,c@example.com,Very easy,The web form,No queue at all\n",
	}
	read := func(content string) (texts, speakers []string) {
		got, err := Parse("forms.csv", content, Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, turn := range got.Turns {
			if !turn.Interviewer {
				texts, speakers = append(texts, turn.Text), append(speakers, turn.Speaker)
			}
		}
		return texts, speakers
	}
	texts, all := read(header + rows[0] + rows[1] + rows[2])
	if want := []string{"The staff were kind", "It was close by", "No queue at all", "It came late", "Fees"}; !slices.Equal(texts, want) {
		t.Fatalf("answers %q, want %q", texts, want)
	}
	_, fewer := read(header + rows[1] + rows[2])
	if all[0] == all[1] || all[0] != all[3] || fewer[0] != all[1] || fewer[1] != all[2] {
		t.Errorf("respondents %q became %q", all, fewer)
	}
}
