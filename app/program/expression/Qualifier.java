package expression;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.util.*;

/**
 * Rewrites an expression so that it can stand outside the frame's class: {@code size > MAX} becomes
 * {@code $this.size > Stack.MAX}. It walks javac's tree, and edits the text.
 */
final class Qualifier extends TreePathScanner<Void, Void> {
    /** The frame's locals that it uses, "this" among them. */
    final Set<String> locals = new TreeSet<>();
    /** The names that are left for imports to explain. */
    final Set<String> otherNames = new HashSet<>();
    boolean refersToSuperMethod;
    /** Starts the line that holds the parenthesis of a call through super, and nothing else. */
    static final String SUPER_CALL = "/*$super*/";

    private record Edit(int end, String text) {}

    private final Scope scope;
    private final SourcePositions positions;
    private final CompilationUnitTree unit;
    private final Set<String> declared = new HashSet<>();
    private final TreeMap<Integer, Edit> edits = new TreeMap<>();
    private int classDepth;

    Qualifier(Scope scope, JavacTask task, CompilationUnitTree unit) {
        this.scope = scope;
        this.positions = Trees.instance(task).getSourcePositions();
        this.unit = unit;
    }

    /** {@code source} is the unit's text. */
    String rewrite(ExpressionTree expression, String source) {
        scan(new TreePath(new TreePath(unit), expression), null);
        StringBuilder text = new StringBuilder(source.substring(0, end(expression)));
        edits.descendingMap().forEach((start, edit) -> text.replace(start, edit.end, edit.text));
        return text.substring(start(expression));
    }

    private int start(Tree tree) {
        return (int) positions.getStartPosition(unit, tree);
    }

    private int end(Tree tree) {
        return (int) positions.getEndPosition(unit, tree);
    }

    private boolean replace(int start, int end, String text) {
        if (text != null) {
            edits.put(start, new Edit(end, text));
            if (text.contains(Scope.THIS)) {
                locals.add("this");
            }
        }
        return text != null;
    }

    /** What is declared inside a lambda, a block or a class hides the frame's names only there. */
    @Override
    public Void scan(Tree tree, Void unused) {
        boolean opensScope = tree instanceof LambdaExpressionTree || tree instanceof BlockTree || tree instanceof ClassTree;
        Set<String> before = opensScope ? new HashSet<>(declared) : null;
        super.scan(tree, null);
        if (opensScope) {
            declared.retainAll(before);
        }
        return null;
    }

    @Override
    public Void visitVariable(VariableTree variable, Void unused) {
        declared.add(variable.getName().toString());
        return super.visitVariable(variable, null);
    }

    @Override
    public Void visitClass(ClassTree body, Void unused) {
        for (Tree member : body.getMembers()) {
            declared.add(member instanceof MethodTree method ? method.getName() + "()"
                : member instanceof VariableTree field ? field.getName().toString() : "");
        }
        classDepth++;
        scan(body.getMembers(), null);
        classDepth--;
        return null;
    }

    @Override
    public Void visitNewClass(NewClassTree creation, Void unused) {
        Tree type = creation.getIdentifier() instanceof ParameterizedTypeTree generic ? generic.getType() : creation.getIdentifier();
        String outer = creation.getEnclosingExpression() == null ? scope.outerInstance(type.toString()) : null;
        super.visitNewClass(creation, null);
        // After "outer.new", the class goes by its simple name.
        if (replace(start(creation), start(creation), outer == null ? null : outer + ".") || creation.getEnclosingExpression() != null) {
            edits.remove(start(type));
        }
        return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree select, Void unused) {
        boolean isThis = select.getIdentifier().contentEquals("this");
        if (isThis && replace(start(select), end(select), scope.qualifiedThis(select.getExpression().toString()))) {
            return null;
        }
        if (classDepth == 0 && isCalled(select) && select.getExpression().toString().equals("super")) {
            MethodInvocationTree call = (MethodInvocationTree) getCurrentPath().getParentPath().getLeaf();
            int inside = call.getArguments().isEmpty() ? end(call) - 1 : start(call.getArguments().get(0));
            replace(end(select), inside, "\n" + SUPER_CALL + "(\n");
        }
        return super.visitMemberSelect(select, null);
    }

    private boolean isCalled(Tree name) {
        return getCurrentPath().getParentPath().getLeaf() instanceof MethodInvocationTree call && call.getMethodSelect() == name;
    }

    @Override
    public Void visitIdentifier(IdentifierTree identifier, Void unused) {
        String name = identifier.getName().toString();
        Tree parent = getCurrentPath().getParentPath().getLeaf();
        String meaning;
        if (name.equals("this") || name.equals("super")) {
            refersToSuperMethod |= classDepth == 0 && name.equals("super") && parent instanceof MemberReferenceTree;
            meaning = classDepth > 0 ? null : name.equals("this") ? scope.levels.get(0).instance() : scope.asSuperclass();
        } else if (isCalled(identifier)) {
            meaning = declared.contains(name + "()") ? name : scope.method(name);
        } else if (declared.contains(name)) {
            meaning = name;
        } else if (scope.locals.containsKey(name)) {
            locals.add(name);
            meaning = name;
        } else {
            boolean isCaseLabel = parent.getKind().name().equals("CONSTANT_CASE_LABEL")
                || parent instanceof CaseTree branch && branch.getExpressions().contains(identifier);
            meaning = Optional.ofNullable(scope.field(name, isCaseLabel)).orElseGet(() -> scope.type(name));
        }
        if (!replace(start(identifier), end(identifier), meaning)) {
            otherNames.add(name);
        }
        return null;
    }
}
