use std::sync::Arc;

use super::session::Project;
use super::{Host, Listener, Session};
use crate::error::{Error, Result};
use crate::project::{Catalogue, Hit, Search, SearchOutline, SearchPage};
use crate::similarity::Times;

type Ranking = (SearchOutline, Vec<Hit>);

impl<H: Host> Session<H> {
    pub async fn search(
        &self,
        search: &Search,
        offset: usize,
        limit: usize,
        listener: Listener<'_>,
    ) -> Result<SearchPage> {
        let project = self.project()?;
        let (ranking, times) = self.rank(&project, search, offset.saturating_add(limit), listener).await?;
        Ok(SearchPage::new(&project.collection, search, ranking, &times, offset))
    }

    /// The best hits, with no text.
    pub async fn ranking(&self, search: &Search, limit: usize, listener: Listener<'_>) -> Result<Ranking> {
        Ok(self.rank(&*self.project()?, search, limit, listener).await?.0)
    }

    /// The index is built by the first search, and times are extracted by the first that needs them.
    async fn rank(
        &self,
        project: &Project,
        search: &Search,
        limit: usize,
        listener: Listener<'_>,
    ) -> Result<(Ranking, Arc<Vec<Times>>)> {
        let collection = &project.collection;
        collection.require_settled()?;
        if let Some((document, _, measure)) = search.like {
            measure.check()?;
            collection.dataset.documents().contains(&document).then_some(()).ok_or(Error::StaleResults)?;
        }
        let catalogue = project.catalogue.get_or_init(|| Catalogue::new(collection));
        let reading = catalogue.read(collection, search)?;
        let times = if search.needs_times(&reading) {
            self.comparable_times(project, listener).await?
        } else {
            Arc::default()
        };
        Ok((catalogue.ranking(collection, search, reading, &times, limit), times))
    }
}
