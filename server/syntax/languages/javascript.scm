(field_definition property: (_) @name value: [(arrow_function) (function_expression) (generator_function)] @value) @method
((field_definition
  property: (_) @name
  value: (call_expression function: (_) @_wrapper arguments: (arguments . [(arrow_function) (function_expression)] @value))) @method
  (#match? @_wrapper "FUNCTION_WRAPPERS"))
