type: google.api.Service
config_version: 3
http:
  rules:
    - selector: taut.test.gateway.Post.Return
      post: /whole
      body: "*"
      additional_bindings:
        - { post: /item, body: item, response_body: item }
        - { post: /items, body: items, response_body: items }
        - { post: /map, body: by_name, response_body: by_name }
        - { post: /note, body: note, response_body: note }
        - { post: /chosen, body: chosen }
        - { patch: /patch, body: item }
    - selector: taut.test.gateway.Post.Repeat
      post: /repeat
      body: "*"
      additional_bindings:
        - { post: /repeat/item, body: item, response_body: item }
        - { post: /repeat/items, body: items, response_body: items }
    - selector: taut.test.gateway.Post.Gather
      post: /gather
      body: "*"
    - selector: taut.test.gateway.Post.Relay
      post: /relay
      body: "*"
