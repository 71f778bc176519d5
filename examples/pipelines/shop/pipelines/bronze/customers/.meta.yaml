description: A nightly copy of the shop's customers.
owner: urn:github:example:team:data-platform
tags: [pii]
columns:
  email:
    description: The address that the customer signs in with.
    tags: [pii]
  country: Of the delivery address, as an ISO 3166 code.
