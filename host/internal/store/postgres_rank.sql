-- BM25 with FTS5's constants, so that both engines put records in one order.
SELECT rowid, sum(
    CASE WHEN total > 2 * holders THEN ln((total - holders + 0.5) / (holders + 0.5)) ELSE 1e-6 END
    * (times * 2.2 / (times + 1.2 * (0.25 + 0.75 * size / mean))) ORDER BY place) AS score
FROM (
    SELECT rowid, size::float8, place, (count(*) OVER (PARTITION BY place))::float8 AS holders,
        cardinality(array_positions(string_to_array(stems, ' '), stem))::float8 AS times
    FROM unnest(%s::text[]) WITH ORDINALITY AS asked (stem, place)
    JOIN words ON string_to_array(stems, ' ') @> ARRAY[stem]
) AS hits, (SELECT count(*)::float8 AS total, avg(size)::float8 AS mean FROM words) AS totals
GROUP BY rowid
