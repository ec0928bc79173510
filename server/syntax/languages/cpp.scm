; A macro in the place of a function. TEST(Suite, Name) { … } is known by its arguments; MOCK_METHOD(…); declares nothing.
((function_definition !type declarator: (function_declarator) @name) @function
  (#match? @name "^(?:[A-Z]+_[A-Z_]+|TEST)[(].+[)]$") (#set! scope "top"))
((declaration !type declarator: (function_declarator declarator: (identifier) @ignore)) (#match? @ignore "^[A-Z]+_[A-Z_]+$"))

(namespace_definition name: (_) @name) @namespace
(class_specifier name: (template_type name: (_) @name) body: (_)) @class
(class_specifier name: (qualified_identifier scope: (_) @owner name: (type_identifier) @name) body: (_)) @class
(class_specifier name: [(type_identifier) (qualified_identifier name: [(template_type) (qualified_identifier)])] @name body: (_)) @class
(struct_specifier name: (template_type name: (_) @name) body: (_)) @struct
(struct_specifier name: (qualified_identifier name: [(type_identifier) @name (template_type name: (_) @name)]) body: (_)) @struct
(alias_declaration name: (_) @name) @type
(concept_definition "concept" @keyword name: (_) @name) @type
(function_declarator declarator: [(field_identifier) (operator_name) (destructor_name)] @name) @function
(field_declaration_list (function_definition declarator: (function_declarator declarator: (identifier) @name) @function))
(function_declarator declarator: (template_function name: (_) @name)) @function
((function_declarator
  declarator: [
    (qualified_identifier scope: (_) @owner name: [(identifier) (operator_name) (destructor_name) (template_function)] @name)
    (qualified_identifier name: [
      (qualified_identifier scope: (_) @owner name: [(identifier) (operator_name) (destructor_name)] @name)
      (qualified_identifier name: (qualified_identifier scope: (_) @owner name: (_) @name))])]) @function
  (#set! scope "top"))
(operator_cast "operator" @keyword type: (_) @name) @method
(init_declarator declarator: (identifier) @name value: (lambda_expression) @value) @function

(raw_string_literal) @string
(using_declaration) @import
"catch" @branch
