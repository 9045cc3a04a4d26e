<?xml version="1.0" encoding="UTF-8"?>
<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">
  <ListRecords>
    <record>
      <header><identifier>oai:repository.example.org:1</identifier><datestamp>2026-01-01</datestamp></header>
      <metadata>
        <oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/">
          <dc:title>Complex Embeddings for Simple Link Prediction</dc:title>
          <dc:creator>Trouillon, Théo</dc:creator>
          <dc:creator>Welbl, Johannes</dc:creator>
          <dc:creator>Riedel, Sebastian</dc:creator>
          <dc:creator>Gaussier, Éric</dc:creator>
          <dc:creator>Bouchard, Guillaume</dc:creator>
          <dc:date>2016</dc:date>
          <dc:identifier>https://arxiv.org/abs/1606.06357</dc:identifier>
        </oai_dc:dc>
      </metadata>
    </record>
  </ListRecords>
</OAI-PMH>
