-- jetcone export | duckdb -f to_parquet.sql
-- docs/pipelines.md says how to split an export that is larger than memory.
-- The types are given because rare fields may be null in all the lines that DuckDB would sample.
COPY (
    FROM read_json('/dev/stdin', format = 'newline_delimited', columns = {
        id64: 'BIGINT', name: 'VARCHAR', x: 'DOUBLE', y: 'DOUBLE', z: 'DOUBLE',
        class: 'VARCHAR', scoopable: 'BOOLEAN',
        companion_ls: 'INTEGER', neutron_ls: 'INTEGER', dwarf_ls: 'INTEGER',
        permit: 'BOOLEAN', updated: 'DATE', unconfirmed: 'VARCHAR[]', pinned: 'VARCHAR[]',
        disputed: 'VARCHAR[]', one_source: 'VARCHAR[]'})
) TO 'stars.parquet' (COMPRESSION zstd);
