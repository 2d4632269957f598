// What a server with no sources offers to start from.

export const question = "Did a server in England fail before the audit?";

export const files = {
  "report.txt": `Three servers, including Atlas, failed during the storm.
The storm ended before the audit began.
`,
  "assets.ttl": `@prefix ex: <http://example.org/assets/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .

ex:locatedIn a owl:TransitiveProperty ; rdfs:label "located in" .
ex:atlas rdfs:label "Atlas" ; ex:locatedIn ex:leeds .
ex:leeds rdfs:label "Leeds" ; ex:locatedIn ex:england .
ex:england rdfs:label "England" .
`,
};
