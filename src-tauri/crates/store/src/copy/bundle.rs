//! One record with all of its rows, as it is read from one store and written to another.

use std::collections::HashMap;

use almanac_domain::{DocumentKey, Result, Shelf, UserId};

use super::families::{Family, INCIDENTAL, Table, Whose};
use crate::Records;
use crate::seam::{Binds, Value, binds, query_by_keys};

/// For each of the family's tables, the record's rows as binds named after the columns. The columns that say whose it
/// is are left out, since they differ from store to store.
#[derive(Clone)]
pub struct Bundle(Vec<Vec<Binds>>);

const OWNERSHIP: [&str; 2] = ["owner", "doc_key"];

impl Bundle {
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.essence() == other.essence()
    }

    /// Whether it has all of the rows that `earlier` has in the other tables, and more.
    pub fn continues(&self, earlier: &Self) -> bool {
        let (ours, theirs) = (self.essence(), earlier.essence());
        ours[1..] != theirs[1..] && ours.iter().zip(&theirs).skip(1).all(|(ours, theirs)| ours.starts_with(theirs))
    }

    fn essence(&self) -> Vec<Vec<Vec<&Value>>> {
        fn essential(row: &Binds) -> Vec<&Value> {
            row.iter().filter(|(name, _)| !INCIDENTAL.contains(&&name[2..])).map(|(_, value)| value).collect()
        }
        self.0.iter().map(|rows| rows.iter().map(essential).collect()).collect()
    }
}

/// One family as one planner has it in one store.
pub struct Holdings<'a> {
    pub family: &'a Family,
    pub planner: &'a UserId,
}

impl Holdings<'_> {
    pub fn ids(&self, records: &Records) -> Result<Vec<String>> {
        let Family { id, tables, selection, .. } = self.family;
        let (mut owned, mut binds) = self.owned();
        if let Some(shelf) = self.shelf() {
            owned.push_str(" AND collection = :p_collection");
            binds.extend(binds![collection = shelf.collection().name()]);
        }
        let sql = format!("SELECT {id} FROM {} WHERE {owned} AND {selection}", tables[0].name);
        Ok(records.sql.query(&sql, binds)?.iter().map(|row| row.text(0)).collect())
    }

    /// Those of the records that the store has.
    pub fn read(&self, records: &Records, ids: &[String]) -> Result<HashMap<String, Bundle>> {
        let (tables, (owned, binds)) = (self.family.tables, self.owned());
        let by_key: HashMap<DocumentKey, &String> =
            self.shelf().iter().flat_map(|shelf| ids.iter().map(|id| (shelf.key(id), id))).collect();
        let mut bundles = HashMap::new();
        for (index, table) in tables.iter().enumerate() {
            let select = |column| match column {
                "embedding" => records.sql.dialect().read_vector(column),
                _ => String::from(column),
            };
            let order = if index == 0 { "1" } else { "1, 2, 3" };
            let columns = table.columns().map(select).collect::<Vec<_>>().join(", ");
            let Table { name, .. } = table;
            let sql = format!(
                "SELECT {columns} FROM {name} WHERE {owned} AND {} IN ({{keys}}) ORDER BY {order}",
                table.link()
            );
            let rows = match self.shelf() {
                Some(_) => query_by_keys(records.sql, &sql, &binds, &by_key.keys().copied().collect::<Vec<_>>())?,
                None => query_by_keys(records.sql, &sql, &binds, ids)?,
            };
            for mut row in rows {
                let of_document = row.optional_integer(0).and_then(|key| by_key.get(&DocumentKey(key)));
                let id = of_document.map_or_else(|| row.text(0), |id| id.to_string());
                if let Some(at) = table.columns().position(|column| column == "embedding") {
                    row.0[at] = row.take_vector(at).map_or(Value::Null, Value::Vector);
                }
                let named = table.columns().zip(row.0).filter(|(column, _)| !OWNERSHIP.contains(column));
                let bundle = bundles.entry(id).or_insert_with(|| Bundle(vec![Vec::new(); tables.len()]));
                bundle.0[index].push(named.map(|(column, value)| (format!("p_{column}"), value)).collect());
            }
        }
        Ok(bundles)
    }

    /// Deletes records, with their rows in the other tables.
    pub fn delete(&self, records: &Records, ids: &[&String]) -> Result<()> {
        let (owned, binds) = self.owned();
        let sql = format!("DELETE FROM {} WHERE {owned} AND {} = :p_id", self.family.tables[0].name, self.family.id);
        let rows: Vec<Binds> = ids.iter().map(|id| [binds.clone(), binds![id = *id]].concat()).collect();
        records.sql.execute_batch(&sql, &rows).map(drop)
    }

    /// Adds records as this planner's, and as the latest arrivals.
    pub fn insert(&self, records: &Records, bundles: &[(&String, &Bundle)]) -> Result<()> {
        if bundles.is_empty() {
            return Ok(());
        }
        let (shelf, first_seq) = (self.shelf(), records.next_seq(bundles.len())?);
        for (index, table) in self.family.tables.iter().enumerate() {
            let mut rows = Vec::new();
            for ((id, bundle), seq) in bundles.iter().zip(first_seq..) {
                for mut row in bundle.0[index].iter().cloned() {
                    row.iter_mut().filter(|(name, _)| name == "p_added_seq").for_each(|(_, value)| *value = seq.into());
                    row.extend(self.owned().1);
                    row.extend(shelf.iter().flat_map(|shelf| binds![doc_key = shelf.key(id)]));
                    rows.push(row);
                }
            }
            let values = table.columns().map(|column| format!(":p_{column}")).collect::<Vec<_>>().join(", ");
            let sql = format!("INSERT INTO {} ({}) VALUES ({values})", table.name, table.columns);
            records.sql.execute_batch(&sql, &rows)?;
        }
        let Some(shelf) = shelf else { return Ok(()) };
        let keys: Vec<DocumentKey> = bundles.iter().map(|(id, _)| shelf.key(id)).collect();
        records.note_text_changes_from(&shelf, &keys, first_seq)?;
        records.derive_terms(&shelf, &keys)
    }

    fn shelf(&self) -> Option<Shelf> {
        if let Whose::Shelf(collection) = self.family.whose { Some(Shelf::new(collection, self.planner)) } else { None }
    }

    fn owned(&self) -> (String, Binds) {
        let owner = match self.family.whose {
            Whose::Everyone => return ("1 = 1".to_owned(), Binds::new()),
            Whose::Team => "*".to_owned(),
            Whose::Planner => self.planner.to_string(),
            Whose::Shelf(collection) => Shelf::new(collection, self.planner).owner().to_owned(),
        };
        ("owner = :p_owner".to_owned(), binds![owner = owner])
    }
}
