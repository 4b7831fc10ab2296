//go:build !wasip1

package sdk

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

func (r fakeRecord) members() (members map[string]json.RawMessage) {
	_ = json.Unmarshal(r.json, &members) // anything but an object has none
	return members
}

// values returns a field's value, or the items of a list, as text.
func (r fakeRecord) values(field string) []string { return scalars(r.members()[field]) }

func scalars(data json.RawMessage) (texts []string) {
	var items []json.RawMessage
	if json.Unmarshal(data, &items) != nil && data != nil {
		items = append(items, data)
	}
	for _, item := range items {
		text := string(item)
		_ = json.Unmarshal(item, &text) // a number or a boolean stays as it is written
		texts = append(texts, text)
	}
	return texts
}

func (r fakeRecord) only(fields []string) json.RawMessage {
	if len(fields) == 0 {
		return r.json
	}
	members := r.members()
	maps.DeleteFunc(members, func(name string, _ json.RawMessage) bool { return !slices.Contains(fields, name) })
	data, _ := json.Marshal(members) // they came as JSON
	return data
}

// applied returns records as they are after some writes.
func applied(records, writes []fakeRecord) []fakeRecord {
	records, places := slices.Clone(records), map[string]int{}
	for i, r := range records {
		places[r.id] = i
	}
	for _, w := range writes {
		if i, stored := places[w.id]; stored {
			records[i] = w
		} else {
			records, places[w.id] = append(records, w), len(records)
		}
	}
	return slices.DeleteFunc(records, func(r fakeRecord) bool { return r.json == nil })
}

func (f *fakeCall) commitRecords() {
	if f.host.records == nil {
		f.host.records = map[string][]fakeRecord{}
	}
	for name, writes := range f.written {
		f.host.records[name] = applied(f.host.records[name], writes)
	}
}

func (f *fakeCall) putRecords(r storePutRequest[json.RawMessage]) (struct{}, error) {
	key := cmp.Or(f.host.Collections[r.Collection].Key, "id")
	for _, data := range r.Records {
		record := fakeRecord{json: data}
		if json.Unmarshal(record.members()[key], &record.id) != nil || record.id == "" {
			return f.refuse(Errorf("BAD_RECORD", "A record for %s has no %s.", r.Collection, key))
		}
		f.written[r.Collection] = append(f.written[r.Collection], record)
	}
	return struct{}{}, nil
}

func (f *fakeCall) deleteRecords(r keys) (struct{}, error) {
	for _, id := range r.IDs {
		f.written[r.Collection] = append(f.written[r.Collection], fakeRecord{id: id})
	}
	return struct{}{}, nil
}

func (f *fakeCall) getRecords(r storeGetRequest) (found []json.RawMessage, _ error) {
	records := applied(f.host.records[r.Collection], f.written[r.Collection])
	for _, id := range distinct(r.IDs) {
		if i := slices.IndexFunc(records, func(record fakeRecord) bool { return record.id == id }); i >= 0 {
			found = append(found, records[i].only(r.Fields))
		}
	}
	return found, nil
}

// selected sees only what is committed, as the host does.
func (f *fakeCall) selected(collection string, q Query) ([]fakeRecord, error) {
	if q.Search != "" {
		return nil, Errorf(CodeUnsupported, "A FakeHost cannot search. Answer with sdk.FakeFunc, or use a transcript.")
	}
	wanted := map[string][]string{}
	for field, value := range q.Where {
		data, _ := json.Marshal(value) // it came as JSON
		wanted[field] = scalars(data)
	}
	return slices.DeleteFunc(slices.Clone(f.host.records[collection]), func(r fakeRecord) bool {
		for field, values := range wanted {
			if !slices.ContainsFunc(r.values(field), func(v string) bool { return slices.Contains(values, v) }) {
				return true
			}
		}
		return q.Scope != "" && !slices.Contains(r.values(f.host.Collections[collection].Scope), q.Scope)
	}), nil
}

func fakeLimit(q Query) int { return min(cmp.Or(max(q.Limit, 0), 100), 10_000) }

func (f *fakeCall) listRecords(r storeListRequest) (page Page[json.RawMessage], _ error) {
	records, err := f.selected(r.Collection, r.Query)
	if r.NewestFirst {
		slices.Reverse(records)
	}
	seen, malformed := strconv.ParseUint("0"+r.Cursor, 10, 31)
	if malformed != nil {
		return page, Errorf(CodeInvalid, "cursor must be a nextCursor from an earlier page; got %q.", r.Cursor)
	}
	start := min(int(seen), len(records))
	end := min(start+fakeLimit(r.Query), len(records))
	for _, record := range records[start:end] {
		page.Records = append(page.Records, record.only(r.Fields))
	}
	if end < len(records) {
		page.NextCursor = fmt.Sprint(end)
	}
	return page, err
}

func (f *fakeCall) countRecords(r storeCountRequest) (Counts, error) {
	records, err := f.selected(r.Collection, r.Query)
	byValue := map[string]int{}
	for _, record := range records {
		for _, value := range distinct(record.values(r.By)) {
			byValue[value]++
		}
	}
	var groups []Group
	for value, count := range byValue {
		groups = append(groups, Group{Value: value, Count: count})
	}
	slices.SortFunc(groups, func(a, b Group) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Value, b.Value)) })
	return Counts{Total: len(records), Distinct: len(groups), Groups: groups[:min(len(groups), fakeLimit(r.Query))]}, err
}
